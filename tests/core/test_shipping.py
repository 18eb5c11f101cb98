import json

import pytest

import nerx
from nerx import shipping


def test_a_model_is_rebuilt_in_its_graphs_folder_with_its_data_and_scores(write, toy_corpus):
    graph, docs = write("g.yaml", "extends: nerx:crf\nmodel: m"), nerx.read_corpus(toy_corpus)
    shipping.rebuild(nerx.recipe(graph=graph), {"toy": docs[:150]}, docs[150:])
    manifest = json.loads((graph.parent / "m/manifest.json").read_text())
    assert [(part["file"], part["documents"]) for part in manifest["training_data"]] == [
        ("toy", 150)
    ]
    scores = nerx.evaluate(docs[150:], nerx.load(graph=graph).pipe(docs[150:]))
    assert manifest["scores"]["dev"]["f1"] == scores.record()["f1"] > 90


def test_a_graph_is_cut_down_to_some_nodes(write):
    recipe = nerx.recipe("nerx", "crf", gazetteers=[write("X.txt", "Oslo")])
    assert "crf" not in recipe.only("user_gazetteer", "sentences").spec.nodes
    assert "crf" in recipe.spec.nodes
    with pytest.raises(nerx.NerxError, match="unknown node 'cfr'"):
        recipe.only("cfr")


def test_a_step_that_fails_gives_its_message(monkeypatch, capsys, tmp_path):
    monkeypatch.setattr("sys.argv", ["training", str(tmp_path), "--only", "second"])
    monkeypatch.setattr("logging.basicConfig", lambda **_: None)
    steps = {"first": pytest.fail, "second": lambda data: nerx.read_corpus(data / "absent.conll")}
    with pytest.raises(SystemExit, match="2"):
        shipping.run(steps)
    assert "absent.conll" in capsys.readouterr().err
