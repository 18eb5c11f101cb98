import pytest

CORPUS = """
Jordan B-PER
left O
Jordan B-LOC
for O
Oslo B-LOC

Jordan B-PER
saw O
Lake B-LOC
Tana I-LOC

Lake B-LOC
Tana I-LOC
dried O
"""


@pytest.fixture
def gold(hits, write):
    def run(*options, **files):
        return hits(None, "--gold", write("gold.conll", CORPUS), *options, **files)

    return run


def test_each_source_is_scored_and_advice_is_given(gold):
    terms = "term|label\nJordan|LOC\nOslo|LOC\nPeru|LOC\nlake|WATER"
    rules = "rules: [{name: subject, label: PER, pattern: {shape: Xx}, after: saw, priority: 1}]"
    (report,) = gold(terms=terms, rules=rules).records
    assert {
        (s["source"], s["label"]): (s["precision"], s["recall"]) for s in report["sources"]
    } == {
        ("gazetteer:list.tsv", "LOC"): (50, 50),
        ("rule:subject", "PER"): (100, 50),
        ("all together", "LOC"): (pytest.approx(66.67, abs=0.01), 50),
        ("all together", "PER"): (100, 50),
    }
    assert [(e["term"], e["line"], e["right"], e["wrong"]) for e in report["harmful"]] == [
        ("Jordan", 2, 1, 2)
    ]
    assert [entry["term"] for entry in report["never_fire"]] == ["Peru"]
    assert report["unlisted"] == [{"text": "Lake Tana", "label": "LOC", "count": 2}]
    assert report["other_kinds"][0]["inside"] == {"LOC": 2}
    table = gold("--format", "table", terms=terms, rules=rules).out
    assert all(part in table for part in ("2 × PER", "Peru", "Lake Tana", "LOC 100%"))


def test_a_ban_on_a_true_mention_is_harmful_and_is_no_prediction(gold):
    (report,) = gold(terms="term|label|action\nOslo|LOC|ban\nLake Tana|LOC|fact").records
    assert [entry["term"] for entry in report["harmful"]] == ["Oslo"]
    assert [source["precision"] for source in report["sources"]] == [100, 100]


def test_a_plain_list_is_scored_under_its_own_label(gold):
    assert "See --map" in gold("--format", "table", terms="Oslo").out
    assert gold("--map", "LOC=list", terms="Oslo").records[0]["sources"][0]["recall"] == 25
