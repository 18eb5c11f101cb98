import pytest

import nerx

TERMS = """
term|label|case
rope|GEAR
wire rope|GEAR
toe board|GEAR
CO|GAS|exact
h\u043eist|GEAR
jack\u3164|GEAR
"""
RULES = r"""
rules:
  - name: size
    label: SIZE
    pattern: [{regex: '\d+'}, {norm: [ft, m]}]
    not_before: under
  - name: doctor
    label: PER
    before: [dr, {norm: ., repeat: '?'}]
    pattern: {shape: Xx}
  - {name: code, label: CODE, regex: 'E\d\d'}
"""


def findings(outcome):
    return [[(f["kind"], f["cause"]) for f in record["findings"]] for record in outcome.records]


@pytest.mark.parametrize(
    ("text", "phrase", "kind", "cause"),
    [
        ("a rope", "ROPE", "hit", "GEAR, a fact (list.tsv:2)"),
        ("a robe", "robe", "not listed", "not in list.tsv"),
        ("a robe", "robe", "nearest", "GEAR (list.tsv:2): 'rope'"),
        ("a hoist", "hoist", "characters", "the entry has U+043E CYRILLIC SMALL LETTER O"),
        ("a jack", "jack", "characters", "nothing where the entry has U+3164 HANGUL FILLER"),
        ("a ro\u034fpe", "rope", "characters", "the text has U+034F COMBINING GRAPHEME JOINER"),
        ("two ropes", "rope", "inside a token", "it ends inside the token at 4-9"),
        ("a towrope", "rope", "inside a token", "it starts inside the token at 2-9"),
        ("a wire rope", "rope", "lost", "outranked by GEAR 2-11 (list.tsv:3), longer"),
        ("a toeboard", "toe board", "spacing", "nothing where the entry has U+0020 SPACE"),
        ("a toe\n\nboard", "toe board", "spacing", "a blank line"),
        ("the co-op", "co", "case", "GAS (list.tsv:5): 'CO'"),
        ("6 yd", "6 yd", "rule failed", "rules.yaml:2: {norm: [ft, m]} fails at 'yd'"),
        ("under 6 m", "6 m", "rule failed", "'not_before' forbids 'under'"),
        ("ask Ann", "Ann", "rule failed", "in 'before', {norm: .} and {norm: dr} fail at 'ask'"),
        ("Dr ANN", "ANN", "rule failed", "{shape: Xx} fails at 'ANN', whose shape is X"),
        ("Dr. Ann", "Ann", "rule failed", "if 'Dr.' ends none, add it to the graph's"),
        ("see E123", "E123", "rule failed", "it is only 'E12' of 'E123'"),
        ("a wire rope", "wire ropp", "absent", "this is the nearest"),
        ("nothing here", "toe board", "absent", "it stands alone"),
    ],
)
def test_the_cause_is_told(hits, text, phrase, kind, cause):
    (told,) = findings(hits(text, "--why", phrase, terms=TERMS, rules=RULES))
    assert any(kind == found and cause in wording for found, wording in told), told


def test_rules_that_fail_at_once_do_not_bury_the_answer(hits):
    (told,) = findings(hits("a toeboard", "--why", "toe board", terms=TERMS, rules=RULES))
    assert [kind for kind, _ in told] == ["spacing"]


def test_only_the_nearest_spelling_stands_in_for_an_absent_phrase(hits):
    outcome = hits("a scaffold, a cafe", "--why", "café", terms=TERMS)
    assert [record["text"] for record in outcome.records] == ["cafe"]


def test_whole_words_come_first_and_like_places_are_told_once(hits):
    text = " ".join(f"co{'l' * n}d" for n in range(300)) + " CO and CO"
    records = hits(text, "--why", "co", terms=TERMS).records
    assert (records[0]["text"], records[0]["repeats"], len(records)) == ("CO", 1, 6)


def test_what_is_switched_off_says_so(hits):
    for phrase, name, cause in (("rope", "rope", "the entry is"), ("6 m", "size", "it is")):
        outcome = hits("6 m rope", "--why", phrase, "--disable", name, terms=TERMS, rules=RULES)
        assert f"{cause} switched off" in outcome.out


def test_a_persian_space_is_named(hits):
    outcome = hits("به بندرعباس", "--why", "بندر عباس", terms="بندر عباس", plugin="persian")
    assert findings(outcome)[0][0][0] == "spacing"


def test_the_excerpt_of_an_unspaced_script_has_context_in_whole_syllables(hits):
    text = "ស្រុក" * 20 + "ភ្នំ" + "ស្រុក" * 20
    out = hits(text, "--why", "ភ្នំ", "--format", "table", terms="ភ្នំ", plugin="khmer").out
    assert out.split("\n")[1] == "ស្រុក" * 6 + "⟦ភ្នំ⟧" + "ស្រុក" * 6


def test_a_models_span_shows_its_heaviest_features(hits, toy_model):
    (record,) = hits("Omar flew to Oslo .", "--why", "Oslo", "--model", toy_model).records
    assert record["findings"][-1]["cause"].startswith("crf gives LOC 13-17 with probability")
    sizes = [abs(weight["weight"]) for weight in record["weights"]]
    assert sizes == sorted(sizes, reverse=True)
    assert {weight["tag"] for weight in record["weights"]} == {"S-LOC"}


def test_the_features_of_a_token_add_up_to_its_score(toy_model):
    tagger = nerx.load(model=toy_model)
    crf, (batch,) = tagger.part("crf"), tagger.inspect(["Omar flew to Oslo ."])
    scores = dict(zip(crf.tags, batch.scores["crf"][3], strict=True))
    total = sum(evidence.weight for evidence in crf.evidence(batch, 3, 4, "LOC"))
    assert total == pytest.approx(scores["S-LOC"] - scores["O"], abs=1e-3)


@pytest.mark.parametrize(
    ("rules", "cause"),
    [
        ("rules: [{name: no, action: ban, pattern: Oslo}]", "crf would give LOC 13-17, but it is"),
        ("constraints: [{name: no, use: at_most, label: LOC, count: 0}]", "by constraint 'no'"),
    ],
)
def test_what_forbids_a_models_span_is_named(hits, toy_model, rules, cause):
    options = ("--why", "Oslo", "--model", toy_model, "--in-graph")
    (told,) = findings(hits("Omar flew to Oslo .", *options, rules=rules))
    assert cause in dict(told)["forbidden"]


def test_a_blank_phrase_is_refused(cli):
    outcome = cli("hits", "--plugin", "nerx", "--text", "a", "--why", " ")
    assert (outcome.status, "is blank" in outcome.err) == (2, True)
