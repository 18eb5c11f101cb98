import json
import socket

import pytest

import nerx

pytest.importorskip("torch")

TEXT = (
    "(a) The employer shall inspect each lanyard before it is used.\n"
    "(b) Lanyards shall be 6 feet (1.8 m) long, as paragraph (d) of this section requires."
)
SOURCE = """
    #begin document (a)
    a 0 0 Tom (1)
    a 0 1 lost -
    a 0 2 his (2|(1)
    a 0 3 hat 2)
    #end document
"""


@pytest.fixture(scope="module")
def paper():
    return nerx.load("osha", "paper")


def test_the_shipped_networks_tag_and_resolve_offline(cli, monkeypatch):
    monkeypatch.setattr(socket, "socket", None)
    outcome = cli("run", "--plugin", "osha", "--profile", "paper", "--text", TEXT)
    assert outcome.found == [
        *(("employer", "PER"), ("lanyard", "EQU"), ("it", "ENT"), ("Lanyards", "EQU")),
        *(("6", "QUA"), ("feet", "UNI"), ("1.8", "QUA"), ("m", "UNI"), ("long", "ATT")),
        ("paragraph (d) of this section", "REF"),
    ]
    spans = outcome.records[0]["spans"]
    assert {span["source"] for span in spans} == {"bilstm"}
    chained = [(span["text"], span["identifier"]) for span in spans if "chain" in span]
    assert chained == [("lanyard", "lanyard"), ("it", "lanyard"), ("Lanyards", "lanyard")]


def test_names_are_compared_in_the_taggers_trained_embeddings(paper):
    used, start = paper.part("identifiers").glossary.vectors, paper.part("vectors").table
    assert used.mean(["scaffold"]) @ used.mean(["scaffolds"]) > 0.7
    assert 0.5 < used.mean(["scaffold"]) @ start.mean(["scaffold"]) < 0.999


def test_no_chain_crosses_into_another_section(paper):
    text = "§ 1926.1 One.\nThe ladder is long.\n§ 1926.2 Two.\nThe ladder is short."
    assert [span.chain for span in paper(text).spans if span.text == "ladder"] == [None, None]


def test_the_profile_trains_anew_with_a_conll_2012_source(paper, cli, write, tmp_path):
    corpus = write("corpus.jsonl", json.dumps(paper(TEXT).record()))
    sizes = "{epochs: 1, state_size: 8}"
    graph = write("g.yaml", f"extends: osha:paper\nnodes: {{bilstm: {sizes}, chains: {sizes}}}")
    source, model = write("general.conll", SOURCE), tmp_path / "model"
    assert cli("train", "--graph", graph, corpus, "--source", source, "-o", model).status == 0
    data = json.loads((model / "manifest.json").read_text())["training_data"]
    assert data[1]["source"] == "general.conll"
    assert cli("run", "--model", model, "--text", TEXT).records[0]["text"] == TEXT
