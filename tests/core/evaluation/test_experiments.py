"""nerx curve, ablate and weights."""

import json

import pytest


@pytest.fixture
def study(cli, write):
    """Runs a command on a corpus where only a word's own spelling says that it is a name."""
    rows = [f"name{i % 10}\tB-X\n" if i % 3 else f"word{i % 10}\tO\n" for i in range(90)]
    corpus = write("a.conll", "\n".join(rows))
    graph = write(
        "graph.yaml",
        "{extends: nerx, nodes: {crf: {use: crf, templates: [norm, shape, 'suffix:1']}}}",
    )
    return lambda command, *options: cli(command, corpus, "--graph", graph, "--folds", 3, *options)


def scores(result):
    return {trial["name"]: trial["f1"] for trial in json.loads(result.out)}


def test_a_curve_rises_with_the_corpus(study):
    found = scores(study("curve", "--shares", "100,5", "--format", "json"))
    assert list(found) == ["5% (3 documents)", "100% (60 documents)"]
    assert found["5% (3 documents)"] < found["100% (60 documents)"] == 100


def test_an_ablation_finds_the_feature_that_matters(study):
    assert scores(study("ablate", "--format", "json")) == {
        "all": 100,
        "without norm": 80,
        "without shape": 100,
        "without suffix": 100,
    }


def test_groups_are_combined(study):
    groups = ("--features", "word=norm", "--features", "rest=s*")
    found = scores(study("ablate", *groups, "--combine", "--format", "json"))
    assert found == {"word + rest": 100, "word": 100, "rest": 80}


def test_bars_are_drawn_to_scale(study):
    bars = [line.count("█") for line in study("ablate", "--features", "norm").out.splitlines()]
    assert bars[-2:] == [24, 4]  # on an axis from 75 to 100


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (("ablate", "--features", "nrom"), "unknown column 'nrom'"),
        (("curve", "--shares", "0,200"), "above 0 and up to 100"),
    ],
)
def test_mistakes_are_explained(study, options, message):
    result = study(*options)
    assert result.status == 2
    assert message in result.err


def test_the_heaviest_weights_are_the_first_of_all(cli, toy_model):
    def sizes(top):
        out = cli(
            "weights", "--model", toy_model, "--labels", "LOC", "--top", top, "--format", "json"
        )
        tags = json.loads(out.out)["crf"]
        assert set(tags) == {f"{place}-LOC" for place in "BIES"}
        return sorted((abs(row["weight"]) for row in tags["S-LOC"]), reverse=True)

    assert sizes(3) == sizes(10_000)[:3]
    assert f"{sizes(1)[0]:.3f}" in cli("weights", "--model", toy_model).out


def test_a_graph_without_a_crf_has_no_weights(cli):
    assert "has no CRF" in cli("weights", "--plugin", "nerx").err
