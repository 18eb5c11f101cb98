"""Facts, bans and bonuses against a real model."""

import pytest

import nerx


@pytest.fixture
def tag(toy_model, write):
    def tag(text, gazetteer="", rules=""):
        lists = [write("mine.tsv", "term\tlabel\taction\tpriority\tbonus\tid\n" + gazetteer)]
        tagger = nerx.load(model=toy_model, gazetteers=lists, rules=[write("mine.yaml", rules)])
        return tagger(text).spans

    return tag


def found(spans):
    return [(span.text, span.label) for span in spans]


def test_a_fact_holds_and_its_neighbours_are_decoded_around_it(tag):
    spans = tag("Ada Moss flew to Oslo on Monday .", "Moss\tPLANT\nMonday\tDAY")
    assert found(spans)[-3:] == [("Moss", "PLANT"), ("Oslo", "LOC"), ("Monday", "DAY")]
    assert [(s.score, s.source) for s in spans if s.label == "DAY"] == [
        (None, "gazetteer:mine.tsv")
    ]
    assert spans[-2].source == "crf"
    assert 0.5 < spans[-2].score <= 1


def test_a_fact_overrules_a_sentence_break(tag):
    assert found(tag("We saw Yahoo! News today", "Yahoo! News\tORG")) == [("Yahoo! News", "ORG")]


def test_a_ban_removes_the_span_but_not_a_longer_name(tag):
    text = "Bank of Peru opened an office in Peru , said Tom ."
    assert ("Peru", "LOC") in found(tag(text))
    assert found(tag(text, "Peru\t\tban")) == [("Bank of Peru", "ORG"), ("Tom", "PER")]


def test_a_ban_leaves_no_fragment(tag):
    assert found(tag("Tom flew to Port Saint Anne on Monday .", "Port Saint Anne\t\tban")) == [
        ("Tom", "PER")
    ]


def test_priority_decides_between_a_ban_and_a_fact(tag):
    assert found(tag("a ladder", "ladder\tEQU\tfact\t2\nladder\tEQU\tban\t1")) == [
        ("ladder", "EQU")
    ]
    assert found(tag("a ladder", "ladder\tEQU\tfact\t1\nladder\tEQU\tban\t2")) == []


def test_a_bonus_sways_the_model_only_if_it_is_large_enough(tag):
    text = "Tom flew to Jordan on Monday ."
    assert found(tag(text, "Jordan\tORG\tbonus\t0\t0.1"))[1] == ("Jordan", "LOC")
    span = tag(text, "Jordan\tORG\tbonus\t0\t40\tjordan_ltd")[1]
    assert (span.label, span.source, span.identifier) == ("ORG", "crf", "jordan_ltd")


def test_a_bonus_for_a_label_that_no_model_knows_has_no_score(tag):
    [span] = tag("Nothing happened at all .", "happened at\tX\tbonus")
    assert (span.text, span.score, span.source) == ("happened at", None, "gazetteer:mine.tsv")


def test_overlapping_bonuses_without_a_model_leave_no_fragment(tagger_with):
    tagger = tagger_with("# action: bonus\nterm\tlabel\na b\tX\nb c d\tX\n")
    assert found(tagger("a b c d").spans) == [("b c d", "X")]


def test_contradicting_facts_are_both_named(tag, caplog):
    rules = "rules:\n- {name: one, label: A, pattern: lead}\n- {name: two, label: B, pattern: lead}"
    assert found(tag("the lead", rules=rules)) == [("lead", "A")]
    assert "rule 'one'" in caplog.text
    assert "rule 'two'" in caplog.text
    assert "mine.yaml:3" in caplog.text


@pytest.mark.parametrize(
    "constraint",
    [
        "use: no_touch, labels: [A, A], between: either",
        "use: at_most, label: A, count: 1",
    ],
)
def test_facts_that_break_a_hard_constraint_are_kept_and_named(tag, caplog, constraint):
    spans = tag(
        "x y flew to Oslo on Monday .",
        "x\tA\ny\tA",
        f"constraints: [{{name: apart, {constraint}}}]",
    )
    assert found(spans) == [("x", "A"), ("y", "A"), ("Oslo", "LOC")]
    assert 0.5 < spans[2].score <= 1
    assert all(name in caplog.text for name in ("constraint 'apart'", "entry 'x'", "entry 'y'"))


def test_a_misspelt_label_in_a_constraint_is_refused(tag):
    with pytest.raises(nerx.NerxError, match=r"mine.yaml:1: unknown label 'LOCC'.*'LOC'"):
        tag("x", rules="constraints: [{use: at_most, label: LOCC, count: 1}]")


def test_an_optional_constraint_is_idle_without_its_label(tag):
    rules = "constraints: [{use: at_most, label: PART, count: 0, optional: true}]"
    assert tag("Tom flew to Oslo .", rules=rules) == tag("Tom flew to Oslo .")


def test_a_vote_gives_one_string_one_label_across_a_document(toy_model):
    text = "It rained in Jordan and in Peru . Tom flew to Jordan . We thanked Jordan and Tom ."
    recipe = nerx.recipe(model=toy_model)
    assert [s.label for s in recipe.load()(text).spans if s.text == "Jordan"] == [
        "LOC",
        "LOC",
        "PER",
    ]
    recipe.spec.set("vote", use="vote")
    spans = [span for span in recipe.load()(text).spans if span.text == "Jordan"]
    assert [(s.label, s.source) for s in spans] == [("LOC", "crf"), ("LOC", "crf"), ("LOC", "vote")]
