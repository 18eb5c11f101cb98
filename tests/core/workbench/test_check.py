import json

import pytest


@pytest.fixture
def check(cli, write):
    """The kind and line of each problem in some files."""

    def run(*options, **files):
        paths = [write(k.replace("_", "."), v.replace("|", "\t")) for k, v in files.items()]
        outcome = cli("check", *paths, *options, "--format", "jsonl")
        return [(p["kind"] or p["severity"], p.get("line")) for p in outcome.records]

    return run


@pytest.mark.parametrize(
    ("rows", "found"),
    [
        ("fox|A\nred fox|B\nPlan B|A", []),
        ("red fox|A\nRed  FOX|A", [("duplicate", 3)]),
        ("red fox|A\nredfox|A", []),
        ("fox|A\nfox|B", [("conflict", 3)]),
        ("fox|A||feature\nfox|B||feature", []),
        ("fox|A|||one\nfox|A|||two", [("conflict", 3)]),
        ("fox|A\nfox|A||ban", [("conflict", 2)]),
        ("fox|A\nfox|B|1", [("shadowed", 2)]),
        ("\u200b|A", [("unmatchable", 2)]),
        ("f\u043ex|A\nf\ufffdx|A", [("unmatchable", 2), ("unmatchable", 3)]),
        ("a|TOOL\nb|TOOL\nc|TOOL\nd|Tool\ne|TOLL", [("odd label", 5), ("odd label", 6)]),
        ("fox|A|high\nhen", [("error", 2), ("error", 3)]),
    ],
)
def test_gazetteers(check, rows, found):
    assert check(a_tsv=f"term|label|priority|action|id\n{rows}") == found


def test_a_misspelt_column_is_noticed(check):
    assert check(a_tsv="term|label|prority|level\nfox|A|1|2") == [("odd column", 0)]


def test_a_label_that_nearly_is_the_models_is_noticed(check, toy_model):
    assert check("--model", toy_model, a_tsv="term|label\nOslo|Loc") == [("odd label", 2)]


def test_duplicates_are_found_across_files_under_the_plugins_spelling(check):
    files = {"a_tsv": "term|label\nکاشان|LOC", "b_tsv": "term|label\n\nكاشان|LOC"}
    assert check("--plugin", "persian", **files) == [("duplicate", 3)]
    assert check(**files) == []


@pytest.mark.parametrize(
    ("examples", "cause"),
    [
        ("examples: ['a [6 m] pole', '6 m'], counter_examples: ['6 men']", "no faults"),
        ("examples: ['[6 ft]']", "Cause: {norm: m} fails at 'ft'"),
        ("examples: ['[6 m] by 2 m']", "hits '[6 m] by [2 m]'"),
        ("examples: ['1[6 m]']", "put the brackets around '16 m'"),
        ("examples: ['six m']", "hits nothing"),
        ("counter_examples: ['6 m']", "which is a counter-example"),
    ],
)
def test_examples_are_run(cli, write, examples, cause):
    rules = write("a.yaml", rf"rules: [{{label: X, pattern: [{{regex: '\d+'}}, m], {examples}}}]")
    outcome = cli("check", rules)
    assert cause in outcome.out
    assert outcome.status == (cause != "no faults")


@pytest.mark.parametrize(
    ("item", "cause"),
    [
        ("{regexp: a}", "Did you mean 'regex'? Choose from: "),
        ("{shape: Xxxx}", "Write 'Xx'"),
        ("{pos: NOUN}", "which a parser gives"),
    ],
)
def test_a_rule_that_cannot_be_meant_is_refused_at_its_line(cli, write, item, cause):
    outcome = cli("check", write("a.yaml", f"rules:\n  - label: X\n    pattern: {item}"))
    assert outcome.status == 2
    assert "a.yaml:3: error: " in outcome.out
    assert cause in outcome.out


def test_a_graph_and_a_damaged_model(check, cli, write):
    assert check(g_yaml="extends: nerx\nnodes:\n  a: {use: nothing}") == [("error", 3)]
    outcome = cli("check", write("model/manifest.json", "{").parent)
    assert (outcome.status, "manifest.json" in outcome.out) == (2, True)


SENTENCES = "".join(f"in|O\nOslo|B-LOC\n{number}|O\n\n" for number in range(30))


@pytest.mark.parametrize(
    ("more", "found"),
    [
        ("", []),
        ("to|O\nRome|I-LOC", [("illegal tag", 122)]),
        ("Rome|B-LOX", [("rare label", 121)]),
        ("Rome", [("error", 121)]),
    ],
)
def test_column_corpora(check, more, found):
    assert check(a_tsv=SENTENCES + more) == found


def test_iob1_and_blanks_for_o_are_taken_for_a_corpus(check, cli, write):
    assert check(a_conll=SENTENCES.replace("B-", "I-")) == []
    sparse = write("b.csv", SENTENCES.replace("|O", ",").replace("|", ","))
    assert "no header" not in cli("check", sparse).out


def test_a_listed_term_that_ends_like_a_tag_is_no_corpus(cli, write):
    assert "2 entries" in cli("check", write("a.txt", "Plan B\nHepatitis B")).out


def test_splits_that_share_a_text(check):
    test = "IN|O\noslo|B-LOC\n7|O\n\nto|O\nOslo|B-LOC"
    assert check(train_conll=SENTENCES, test_conll=test) == [("overlap", 1)]


def test_misaligned_spans_show_both_boundaries(cli, write):
    spans = [(0, 3), (7, 12), (8, 99)]
    records = [
        {"text": "ladders fell", "spans": [{"start": a, "end": b, "label": "X"}]} for a, b in spans
    ]
    out = cli("check", write("a.jsonl", "\n".join(map(json.dumps, records)))).out
    assert "a.jsonl:1: fault (misaligned): span 0-3 'lad' cuts the token 0-7 'ladders'" in out
    assert "a.jsonl:2: fault (misaligned): span 7-12 ' fell' starts or ends with a space" in out
    assert "a.jsonl:3: error: " in out


def test_a_folder_is_checked_and_a_flood_is_cut(cli, write):
    outcome = cli("check", write("lists/animal.txt", "fox\n" * 31).parent)
    assert outcome.out.count("(duplicate)") == 20
    assert "and 10 more" in outcome.out
    assert outcome.out.endswith("Checked 31 entries: 30 faults.\n")


def test_a_broken_file_does_not_keep_the_others_unchecked(check):
    found = check(a_yaml="rules: [{label: X}]", b_txt="fox\nfox")
    assert found == [("error", 1), ("duplicate", 2)]


def test_a_table_of_another_node_is_not_taken_for_a_gazetteer(check, write):
    graph = write("g.yaml", "extends: nerx\nnodes: {kind: {use: lookup, file: a.tsv}}")
    assert check("--graph", graph, a_tsv="fox|animal\nhen|animal") == []
