import pytest

import nerx
from nerx import Doc, Span
from nerx.evaluation.chains import BCubed


@pytest.mark.parametrize(
    ("predicted", "recall", "precision"),
    [
        (["pq", "rst"], 1, 1),
        (["pqrst"], 1, 13 / 25),
        (["p", "q", "r", "s", "t"], 2 / 5, 1),
        (["pqx", "ry"], (2 + 1 / 3) / 5, (4 / 3 + 1 / 2) / 5),
        (["pqx", "ry", "q"], (2 + 1 / 3) / 5, (4 / 3 + 1 / 2) / 5),
        ([], 0, 0),
    ],
)
def test_b_cubed(predicted, recall, precision):
    score = BCubed()
    score.add(["pq", "rst"], predicted)
    assert (score.recall, score.precision) == pytest.approx((100 * recall, 100 * precision))


def doc(*identifiers):
    words = ["nets", "they", "net", "rope"]
    starts = [0, 5, 10, 14]
    chains = {name: number for number, name in enumerate(identifiers) if name}
    spans = [
        Span(start, start + len(word), "X", word, identifier=name, chain=chains.get(name))
        for word, start, name in zip(words, starts, identifiers, strict=True)
    ]
    return Doc(" ".join(words), spans)


def test_evaluation_counts_chains_identifiers_and_the_overall_score():
    gold, guess = doc("net", "net", "net", None), doc("net", "rope", "net", "rope")
    record = nerx.evaluate([gold] * 3, [guess] * 3).record()
    assert record["b_cubed"] == {"precision": 62.5, "recall": 55.56, "f1": 58.82}
    assert record["identifier_accuracy"] == 66.67
    assert record["overall_f1"] == {"with_resolution": 75, "without_resolution": 75}
    perfect = nerx.evaluate([gold] * 3, [gold] * 3).record()
    assert perfect["overall_f1"] == {"with_resolution": 100, "without_resolution": 75}


def test_a_corpus_without_chains_gets_no_chain_measures():
    record = nerx.evaluate([doc(*[None] * 4)], [doc("net", "net", "net", None)]).record()
    assert not {"b_cubed", "identifier_accuracy", "overall_f1"} & set(record)
