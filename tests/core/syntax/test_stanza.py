"""The Stanza node, on tiny real models."""

import hashlib
import json
import shutil
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from http.server import HTTPServer, SimpleHTTPRequestHandler
from pathlib import Path

import networkx as nx
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import nerx
from nerx.plugin import Analysis, read_treebank, train_parser
from nerx.syntax.parser import LONGEST_SENTENCE, Parser
from nerx.syntax.treebank import ROOT, attachment_scores

stanza = pytest.importorskip("stanza")
import torch  # noqa: E402 (Stanza brings it)

MODELS = ["pos.pt", "lemma.pt", "depparse.pt", "vectors.pt"]
OBJECTS = "rules: [{label: SEEN, pattern: {deprel: obj, head: {lemma: see}}}]"


def load(root, folder, **settings):
    (root / "objects.yaml").write_text(OBJECTS)
    recipe = nerx.recipe("nerx", rules=[root / "objects.yaml"])
    recipe.spec.set("syntax", use="stanza", language="en", folder=str(folder), **settings)
    return recipe.load()


@pytest.fixture(scope="module")
def tagger(toy_parser, tmp_path_factory):
    return load(tmp_path_factory.mktemp("rules"), toy_parser.folder)


@pytest.fixture
def copy(toy_parser, tmp_path):
    return shutil.copytree(toy_parser.folder, tmp_path / "copy")


def test_the_grammar_is_learnt(tagger, toy_parser):
    parsed = tagger.part("syntax").parser.parse([[w.form for w in t] for t in toy_parser.trees])
    assert set(attachment_scores(toy_parser.trees, parsed).values()) == {100}


def test_spans_and_columns_fit_the_untouched_text(tagger):
    text = "\ufeff  Omar left.\r\n\r\nThe   cafés\tsaw Ａda. Ada saw the cafe\u0301."
    doc = tagger(text)
    assert [text[span.start : span.end] for span in doc.spans] == ["Ａda", "cafe\u0301"]
    assert doc.column("lemma")[:7] == ["Omar", "leave", ".", "the", "café", "see", "Ada"]
    assert doc.column("feats")[4] == "Number=Plur"


def test_an_unknown_word_is_its_own_lemma_as_written(tagger):
    assert tagger("Ada saw the éclair.").column("lemma")[3] == "éclair"


@settings(max_examples=20)
@given(st.lists(st.text("Ada sw._#|=\n\t\0\u200b\u200c\u0301\ud800ﷺ", max_size=20), max_size=4))
def test_any_text_gets_one_tree_a_sentence(tagger, texts):
    for batch in tagger.inspect(texts):
        heads = batch.layers["heads"].tolist()
        assert len(heads) == len(batch)
        for sentence in batch.sentences():
            tokens = range(sentence.start, sentence.stop)
            assert heads[sentence].count(ROOT) == 1
            assert nx.is_tree(nx.Graph((token, heads[token]) for token in tokens))


def test_batching_and_threads_change_nothing(tagger):
    texts = ["Ada saw the café.", "", "Omar left. The cafés saw Omar.", "saw saw the"] * 3
    together = list(tagger.pipe(texts))
    with ThreadPoolExecutor(3) as pool:
        apart = list(pool.map(tagger, texts))
    assert apart == together
    assert [d.column("deprel") for d in apart] == [d.column("deprel") for d in together]


def test_choosing_the_root_first_keeps_the_trees_that_stanza_finds(toy_parser, monkeypatch):
    sentences = [[word.form for word in tree] for tree in toy_parser.trees]
    ours = Parser("en", toy_parser.folder).parse(sentences)
    monkeypatch.setattr("nerx.syntax.parser._choose_roots", lambda *_: None)
    assert Parser("en", toy_parser.folder).parse(sentences) == ours


def test_a_long_sentence_is_parsed_in_pieces_that_end_with_a_clause(tagger):
    words = ["Ada", "saw", "the", "x" * 5000, "café", "Omar", ","] * 286
    (tree,) = tagger.part("syntax").parser.parse([words])
    piece = LONGEST_SENTENCE // 7 * 7
    assert [word.form for word in tree] == words
    assert all(w.head == ROOT or w.head // piece == i // piece for i, w in enumerate(tree))


def test_conllu_keeps_its_own_trees_unless_told_otherwise(tagger, toy_parser, treebank, tmp_path):
    odd = "Ada/Ada/X/_/2/obj saw/see/X/_/0/root the/the/X/_/2/dep café/café/X/_/2/dep"
    docs = [*nerx.read_corpus(treebank(odd)), "Ada saw the café."]
    assert [doc.spans[0].text for doc in tagger.pipe(docs)] == ["Ada", "café"]
    parsing = load(tmp_path, toy_parser.folder, given_trees=False)
    assert [doc.spans[0].text for doc in parsing.pipe(docs)] == ["café", "café"]


def test_a_model_takes_its_parser_along(copy, toy_corpus, tmp_path):
    recipe = nerx.recipe("nerx", "crf")
    recipe.spec.set("syntax", use="stanza", language="en", folder=str(copy))
    recipe.spec.set("crf", templates=["norm", "pos", "head:lemma"], iterations=20)
    nerx.save_model(recipe.train(nerx.read_corpus(toy_corpus)[:60]), tmp_path / "model")
    shutil.rmtree(copy)
    assert [s.text for s in nerx.load(model=tmp_path / "model")("We thanked Omar.").spans] == [
        "Omar"
    ]


def test_no_network_is_used(toy_parser, tmp_path, monkeypatch):
    used = []
    monkeypatch.setattr(socket.socket, "connect", lambda *call: used.append(call))
    monkeypatch.setattr(socket, "getaddrinfo", lambda *call, **_: used.append(call))
    assert load(tmp_path, toy_parser.folder)("Ada saw the café.").spans
    (tmp_path / "empty").mkdir()
    with pytest.raises(nerx.NerxError, match=r"nerx download en -o .*empty"):
        load(tmp_path, tmp_path / "empty")
    assert not used


class Touch:
    def __init__(self, path):
        self.path = path

    def __reduce__(self):
        return Path.touch, (self.path,)


@pytest.mark.parametrize("name", MODELS)
def test_loading_runs_no_code_from_a_model(copy, tmp_path, name):
    marker = tmp_path / "ran"
    torch.save(torch.load(copy / name, weights_only=True) | {"more": Touch(marker)}, copy / name)
    with pytest.raises(nerx.NerxError, match="damaged"):
        Parser("en", copy)
    assert not marker.exists()
    torch.load(copy / name, weights_only=False)
    assert marker.exists()  # so a careless reader would have run it


@pytest.mark.parametrize("name", [*MODELS, "spelling.json"])
@pytest.mark.parametrize("harm", [Path.unlink, lambda path: path.write_bytes(b"")])
def test_a_lost_or_empty_file_is_reported(copy, name, harm):
    harm(copy / name)
    with pytest.raises(nerx.NerxError, match=r"copy: .* missing or damaged .* Restore the folder"):
        Parser("en", copy)


@pytest.mark.parametrize("name", MODELS[:3])
def test_a_model_holds_no_path(toy_parser, name):
    config = torch.load(toy_parser.folder / name, weights_only=True)["config"]
    assert [value for value in config.values() if "/" in str(value)] == []


def test_training_needs_trees(tmp_path, write):
    with pytest.raises(nerx.NerxError, match="learns from trees"):
        train_parser(tmp_path, "en", [[Analysis("Ada", pos="PROPN")]])
    with pytest.raises(nerx.NerxError, match=r"a.conllu: this is no treebank"):
        read_treebank(write("a.conllu", "Ada\tB-PER\n"))


@pytest.fixture
def publisher(toy_parser, tmp_path, monkeypatch):
    """Serves the toy models on this machine, laid out as Stanza publishes its own."""
    site, packages = tmp_path / "site", {}
    files = dict(zip(["pos", "lemma", "depparse", "pretrain"], MODELS, strict=True))
    for part, name in (files | {"tokenize": "lemma.pt"}).items():  # no tokenizer is ever loaded
        (site / part).mkdir(parents=True)
        data = shutil.copy(toy_parser.folder / name, site / part / "toy.pt").read_bytes()
        needs = [{"model": "pretrain", "package": "toy"}] * (part in ("pos", "depparse"))
        packages[part] = {"toy": {"md5": hashlib.md5(data).hexdigest(), "dependencies": needs}}
    defaults = {"default": dict.fromkeys(["tokenize", "pos", "lemma", "depparse"], "toy")}

    class Handler(SimpleHTTPRequestHandler):
        def log_message(self, *_):
            pass

    with HTTPServer(("127.0.0.1", 0), partial(Handler, directory=site)) as server:
        url = f"http://127.0.0.1:{server.server_port}"
        resources = {"url": url + "/{filename}", "en": packages | {"packages": defaults}}
        (site / f"resources_{stanza.__resources_version__}.json").write_text(json.dumps(resources))
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        monkeypatch.setattr(stanza, "download", partial(stanza.download, resources_url=url))
        threading.Thread(target=server.serve_forever, args=(0.01,)).start()
        yield site
        server.shutdown()


def test_downloaded_models_are_used(publisher, cli, tmp_path):
    outcome = cli("download", "en", "-o", tmp_path / "models")
    assert (outcome.status, "use: stanza, language: en" in outcome.err) == (0, True)
    assert load(tmp_path, tmp_path / "models")("Ada saw the cafe.").spans[0].text == "cafe"


def test_a_failed_download_says_why(publisher, cli, tmp_path, copy):
    assert "Unknown language" in cli("download", "xx", "-o", tmp_path / "models").err
    assert "holds a trained parser" in cli("download", "en", "-o", copy).err
    shutil.rmtree(publisher / "pos")
    outcome = cli("download", "en", "-o", tmp_path / "models")
    assert (outcome.status, "could not fetch the models for 'en'" in outcome.err) == (2, True)
