import pytest

ZH, FA, KM, EN = "chinese-construction", "persian", "khmer", "osha"


def marked(record):
    text = record["text"]
    for span in reversed(record["spans"]):
        assert text[span["start"] : span["end"]] == span["text"]
        text = f"{text[: span['start']]}<{span['text']}>{text[span['end'] :]}"
    return text


@pytest.mark.parametrize(
    ("plugin", "terms", "right"),
    [
        (ZH, ["模板", "铝合金模板支撑"], "铝合金<模板>"),
        (ZH, ["墙"], "3㎝厚的<墙>"),
        (ZH, ["M10", "砂浆"], "<Ｍ１０><砂浆>，不是M100"),
        (EN, ["rope"], "proper <rope>, no ropes"),
        (EN, ["hoist"], "Straße İİ ﬁne <HOIST>"),
        (EN, ["toe board"], "a <toe\r\n\tboard>, a toe\n\nboard"),
        (EN, ["I-beam", "2x4", "U.S."], "(<I‑beam>), <2x4>; <U.S.>"),
        (EN, ["[red]"], "[bold] <[red]> :smile:"),
        (EN, ["café"], "a <cafe\u0301>"),
        (EN, ["jack"], "😀\u200b <ja\u00adck>"),
        (EN, [], "a rope"),
        (FA, ["یزد"], "\u200fما\u200c در <يزد> هستیم"),
        (FA, ["کاشان"], "از <كاشـان> آمد"),
        (FA, ["کتابها"], "<کتاب\u200cها> را برد"),
        (FA, ["خرم\u200cآباد"], "<خرم آباد> و <خرمآباد>"),
        (FA, ["منطقه ۱۲"], "<منطقه ١٢> و <منطقه 12>"),
        (FA, ["قم"], "رقم <قم>"),
        (KM, ["ស្ទឹង"], "ទឹក<សឹ្ទង>"),
        (KM, ["បាត់ដំបង"], "នៅ\u200b<បាត់\u200bដំ\u200bបង>\u200b"),
        (KM, ["ស"], "ស្រុក សា"),
    ],
)
def test_a_term_hits_however_it_is_typed(hits, plugin, terms, right):
    text = right.replace("<", "").replace(">", "")
    listed = "term|label\n" + "".join(f"{term}|X\n" for term in terms)
    assert marked(hits(text, terms=listed, plugin=plugin).records[0]) == right


def test_a_hit_names_its_row_and_invents_no_score(hits):
    (span,) = hits("word " * 20_000 + "rope", terms="# Gear\nterm|label\nrope|GEAR").records[0][
        "spans"
    ]
    assert (span["start"], span["score"], span["line"]) == (100_000, None, 3)
    assert span["file"].endswith("list.tsv")


@pytest.mark.parametrize(
    ("rows", "loser", "cause"),
    [
        ("red fox|A\nfox|B", "fox", "outranked by A 0-7 (list.tsv:2), longer"),
        ("red fox|A\nfox|B|1", "red fox", "outranked by B 4-7 (list.tsv:3), of higher priority"),
        ("fox den|A\nred fox|A", "fox den", "outranked by A 0-7 (list.tsv:3), earlier in the text"),
        ("fox|A\nfox|B", "fox", "outranked by A 4-7 (list.tsv:2), listed first"),
        ("red fox|A|9|bonus\nfox|B", "red fox", "outranked by B 4-7 (list.tsv:3), a fact"),
        ("fox|A\nfox den|A||ban", "fox", "banned by list.tsv:3"),
        ("fox|A||bonus\nfox den|*||ban", "fox", "banned by list.tsv:3"),
    ],
)
def test_a_loser_names_what_removed_it(hits, rows, loser, cause):
    terms = f"term|label|priority|action\n{rows}"
    (lost,) = hits("red fox den", terms=terms).records[0]["lost"]
    assert (lost["text"], lost["lost_to"]) == (loser, cause)
    assert cause in " ".join(hits("red fox den", "--format", "table", terms=terms).out.split())


def test_a_constraint_is_named(hits):
    terms = "term|label|action|bonus\nred|A|bonus|5\nfox|B|bonus|2"
    rules = "constraints: [{name: apart, use: no_touch, labels: [A, B], between: space}]"
    (lost,) = hits("red fox", terms=terms, rules=rules).records[0]["lost"]
    assert lost["lost_to"] == "forbidden by constraint 'apart' (rules.yaml:1)"


def test_the_model_overrules_a_weak_bonus_and_a_ban_overrules_the_model(hits, toy_model):
    terms = "term|label|action|bonus\nMonday|ORG|bonus|0.1\nOslo|LOC|ban"
    options = ("--model", toy_model, "--in-graph")
    (record,) = hits("Omar flew to Oslo on Monday .", *options, terms=terms).records
    assert record["spans"][0]["overruled"] == "the model (crf) finds no entity here"
    assert [(ban["text"], ban["removes"]) for ban in record["bans"]] == [("Oslo", ["LOC 13-17"])]


def test_own_files_are_tested_alone(hits):
    text = "The rope is 6 feet long."
    assert ("feet", "UNI") in hits(text, plugin=EN).found
    assert hits(text, terms="term|label\nrope|X", plugin=EN).found == [("rope", "X")]


def test_own_rules_can_use_the_plugins_lists(hits):
    rules = r"rules: [{label: SIZE, pattern: [{regex: '\d+'}, {in: UNIT}]}]"
    assert hits("The rope is 6 feet long.", rules=rules, plugin=EN).found == [("6 feet", "SIZE")]


def test_a_feature_under_another_hit_takes_one_line(hits):
    terms = "# action: feature\nterm|label\nred fox|A\nfox|B"
    last = hits("red fox", "--format", "table", terms=terms).out.strip().split("\n")[-1]
    assert last.split() == ["B", "4", "7", "0-7", "list.tsv:4", "fox"]


def test_a_bad_record_is_skipped_and_one_without_an_id_is_named_by_its_line(cli, write):
    texts = write("a.jsonl", '{"text": 1}\n{"text": "a fox"}\n')
    listed = write("animal.txt", "fox")
    outcome = cli("hits", "--plugin", "nerx", "--gazetteer", listed, texts, "--format", "table")
    assert outcome.status == 1
    assert "a.jsonl:1" in outcome.err
    assert "a.jsonl:2:1hit" in "".join(outcome.out.split())
