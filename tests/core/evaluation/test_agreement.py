import json
import random

import pytest
from sklearn.metrics import cohen_kappa_score

import nerx
from nerx.evaluation.agreement import agreement


@pytest.fixture
def columns(write):
    """Writes `a/B b/I | c/O` as a column corpus."""
    return lambda name, text: write(
        name, text.replace(" ", "\n").replace("/", "\t").replace("|", "")
    )


def test_kappa_is_scikit_learns(columns):
    rng = random.Random(0)
    first = rng.choices(["O", "B-X", "B-Y"], k=200)
    second = [tag if rng.random() < 0.7 else "O" for tag in first]
    sides = (
        nerx.read_corpus(columns("a.conll", " ".join(f"w/{tag}" for tag in tags)))
        for tags in (first, second)
    )
    assert agreement(*sides).kappa == pytest.approx(cohen_kappa_score(first, second))


def test_spans_and_differences_are_reported(cli, columns):
    files = (
        columns("a.conll", "[sic]/O x/B y/I z/O | p/B q/O"),
        columns("b.conll", "[sic]/B x/I y/I z/O | p/B q/O"),
    )
    record = json.loads(cli("agree", *files, "--format", "json").out)
    assert (record["words"], record["observed"], record["span_f1"]) == (6, 0.6667, 50)
    assert [[s["text"] for s in d["second"]] for d in record["differences"]] == [["[sic] x y"]]
    table = cli("agree", *files).out
    assert "0.500" in table
    assert "ENT [sic] x y" in table


def test_sides_may_differ_in_words_sentences_and_format(cli, columns, write):
    spans = [{"start": 0, "end": 9, "label": "X"}, {"start": 13, "end": 17, "label": "Y"}]
    record = write("b.jsonl", json.dumps({"text": "New  York is\nOslo.", "spans": spans}))
    table = columns("a.conll", "New/B-X York/I-X is/O | Os/B-Y lo/I-Y ./O")
    for files in ((table, record), (record, table)):
        result = json.loads(cli("agree", *files, "--format", "json").out)
        assert (result["kappa"], result["span_f1"], result["differences"]) == (1, 100, [])


def test_kappa_is_undefined_with_one_tag(cli, columns):
    path = columns("a.conll", "a/O b/O")
    assert "undefined" in cli("agree", path, path).out


@pytest.mark.parametrize(
    ("other", "message"),
    [
        ("a/B | x/O", "a.conll:3: 'b' stands here, but the other side has 'x' ("),
        ("a/B", "a.conll:3: 'b' stands here, but the other side has ended"),
    ],
)
def test_other_text_is_refused(cli, columns, other, message):
    result = cli("agree", columns("a.conll", "a/B | b/O"), columns("b.conll", other))
    assert result.status == 2
    assert message in result.err
