import json

import pytest

import nerx
from nerx import Doc, Span
from nerx.evaluation.folds import assign_folds


def test_scores_against_a_count_by_hand():
    gold = Doc("a b c d e", [Span(0, 3, "X"), Span(4, 5, "X"), Span(8, 9, "Y")])
    guess = nerx.load("nerx")(gold)
    guess.spans = [Span(0, 1, "X"), Span(4, 5, "X"), Span(6, 7, "X"), Span(8, 9, "X")]
    record = nerx.evaluate([gold], [guess]).record()
    assert (record["precision"], record["recall"], record["f1"]) == (25, 33.33, 28.57)
    assert record["first_token"]["correct"] == 2
    assert record["word_tags"]["mean_f1"] == pytest.approx(100 * (6 / 7) / 3, abs=0.01)
    assert record["confusion"] == {"O": {"X": 2}, "X": {"O": 1, "X": 1}, "Y": {"X": 1}}


def test_folds():
    docs = [Doc("", fields={"page": number // 3}) for number in range(6)]
    assert assign_folds(docs, 3) == [0, 0, 1, 1, 2, 2]
    assert assign_folds(docs, 3, "interleaved") == [0, 1, 2, 0, 1, 2]
    assert assign_folds(docs, 2, "interleaved", "page") == [0, 0, 0, 1, 1, 1]
    with pytest.raises(nerx.NerxError):
        assign_folds(docs, 7)


def test_a_fold_is_never_trained_on(cli, write):
    corpus = write("a.conll", "a B-X\nx O\n\n" * 5 + "b B-Y\nx O\n\n" * 5)
    command = (
        "eval",
        "--plugin",
        "nerx",
        "--profile",
        "crf",
        corpus,
        "--folds",
        2,
        "--format",
        "json",
    )
    assert json.loads(cli(*command).out)["f1"] == 0
    assert json.loads(cli(*command, "--fold-order", "interleaved").out)["f1"] == 100


def test_the_report_has_a_row_for_each_label(cli, toy_model, toy_corpus):
    rows = [
        line.split()[:4] for line in cli("eval", "--model", toy_model, toy_corpus).out.splitlines()
    ]
    assert ["ORG", "100.0", "100.0", "100.0"] in rows
