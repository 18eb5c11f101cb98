import json

import numpy as np
import pytest
import yaml
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import mutual_info_score

import nerx
from nerx.evaluation.gain import information_gain, rank_templates

# Half the tokens are entities. The norm tells which, and the length tells nothing.
CORPUS = "aa\tB-X\nbb\tO\n\nbb\tO\nccc\tB-X\n\naa\tB-X\nddd\tO\n\nddd\tO\nccc\tB-X\n"


@pytest.fixture
def graph(write):
    write("X.txt", "aa")
    return write(
        "graph.yaml",
        """
        extends: nerx
        nodes:
          lists: {use: gazetteer, files: [X.txt], action: feature}
          crf: {use: crf, templates: [length, "in:X", norm]}
        """,
    )


@pytest.fixture
def rank(cli, graph, write):
    return lambda *options: cli("rank", "--graph", graph, write("a.conll", CORPUS), *options)


@given(st.lists(st.tuples(st.integers(0, 5), st.integers(0, 3)), min_size=1))
def test_gain_is_mutual_information_in_bits(pairs):
    values, tags = np.array(pairs).T
    expected = mutual_info_score(values, tags) / np.log(2)
    assert information_gain(values, tags) == pytest.approx(expected, abs=1e-9)


def test_templates_are_ranked_by_gain(graph, write):
    rows = rank_templates(nerx.recipe(graph=graph), nerx.read_corpus(write("a.conll", CORPUS)))
    assert [(r.template, round(r.gain, 3), r.values, r.fires) for r in rows["crf"]] == [
        ("norm[0]", 1, 4, 1),
        ("in:X[0]", 0.311, 1, 0.25),  # 1 - 6/8 * H(1/3)
        ("length[0]", 0, 2, 1),
    ]


def test_a_value_for_each_token_gains_only_what_chance_does(graph, write):
    corpus = "\n".join(f"w{number}\t{'B-X' if number % 2 else 'O'}\n" for number in range(20))
    docs = nerx.read_corpus(write("a.conll", corpus))
    best = rank_templates(nerx.recipe(graph=graph), docs)["crf"][0]
    assert best.gain == pytest.approx(best.chance) == 1


def test_the_report_marks_what_is_dropped(rank):
    lines = [line.split()[:3] for line in rank("--keep", 1).out.splitlines() if "[0]" in line]
    assert lines == [
        ["1", "norm[0]", "1.0000"],
        ["drop", "in:X[0]", "0.3113"],
        ["drop", "length[0]", "0.0000"],
    ]


@pytest.mark.parametrize("selection", [("--keep", 2), ("--min-gain", 0.1)])
def test_the_selection_is_a_graph_that_trains(rank, cli, tmp_path, selection):
    chosen = tmp_path / "out" / "chosen.yaml"
    rows = json.loads(rank(*selection, "-o", chosen, "--format", "json").out)["crf"]
    assert [row["kept"] for row in rows] == [True, True, False]
    assert yaml.safe_load(chosen.read_text())["nodes"]["crf"]["templates"] == ["norm[0]", "in:X[0]"]
    assert cli("train", "--graph", chosen, tmp_path / "a.conll", "-o", tmp_path / "m").status == 0
    assert cli("run", "--model", tmp_path / "m", "--text", "bb ccc").found == [("ccc", "X")]


def test_mistakes_write_nothing(rank, cli, graph, tmp_path):
    before, chosen = graph.read_text(), tmp_path / "chosen.yaml"
    assert "Lower --min-gain" in rank("--min-gain", 2, "-o", chosen).err
    assert "Write it elsewhere" in rank("-o", graph).err
    assert "Name it with .yaml" in rank("-o", tmp_path / "a.conll").err
    assert "no CRF" in cli("rank", "--plugin", "nerx", tmp_path / "a.conll", "-o", chosen).err
    assert (graph.read_text(), chosen.exists()) == (before, False)
