import shutil
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import nerx
from nerx import Doc, NerxError, Span

SENTENCE = "Ada Moss flew to Oslo on Monday ."
FOUND = [("Ada Moss", "PER"), ("Oslo", "LOC")]


def found(doc):
    return [(span.text, span.label) for span in doc.spans]


def f1(tagger, docs):
    return nerx.evaluate(docs, tagger.pipe(docs)).f1


def test_lora_learns_the_corpus(trained, docs):
    assert f1(trained, docs[160:]) > 90
    assert {span.source for span in trained(SENTENCE).spans} == {"transformer"}


def test_the_whole_encoder_can_learn_and_is_then_stored(neural_recipe, docs, tmp_path):
    from safetensors.torch import load_file

    nerx.save_model(neural_recipe(rank=0, frozen=1, epochs=6).train(docs[:160]), tmp_path / "m")
    assert f1(nerx.load(model=tmp_path / "m"), docs[160:]) > 80
    names = load_file(tmp_path / "m/transformer/weights.safetensors")
    assert {name.split(".")[3] for name in names if name.startswith("encoder")} == {"1"}


def test_a_stored_model_tags_as_the_trained_one_did(trained, neural_model, docs):
    assert list(nerx.load(model=neural_model).pipe(docs)) == list(trained.pipe(docs))
    assert [path.name for path in (neural_model / "transformer").iterdir()] == [
        "weights.safetensors"
    ]


@pytest.mark.parametrize("precision", ["float32", "bfloat16", "int8"])
def test_each_precision_finds_the_same(neural_model, precision):
    recipe = nerx.recipe(model=neural_model)
    recipe.spec.set("transformer", precision=precision)
    assert found(recipe.load()(SENTENCE)) == FOUND


def test_a_span_that_ends_inside_a_subword_is_reachable(neural_recipe):
    recipe = neural_recipe(epochs=30)
    recipe.spec.set("tokens", split_digits=True)
    tagger = recipe.train([Doc("at gate7 now", [Span(3, 7, "LOC")])] * 8)
    assert found(tagger("at gate7 now")) == [("gate", "LOC")]


def test_facts_and_bans_overrule_the_encoder(neural_model, write):
    rows = "term\tlabel\taction\nMonday\tDAY\tfact\nOslo\tLOC\tban\n"
    spans = found(nerx.load(model=neural_model, gazetteers=[write("list.tsv", rows)])(SENTENCE))
    assert ("Monday", "DAY") in spans
    assert ("Ada Moss", "PER") in spans
    assert ("Oslo", "LOC") not in spans


def test_its_scores_add_to_a_crfs(neural_recipe, docs):
    doc = neural_recipe("crf", epochs=1).train(docs[:60])(SENTENCE)
    assert found(doc) == FOUND
    assert set(doc.spans[0].source.split("+")) == {"crf", "transformer"}


def test_a_base_model_gives_the_nodes_that_the_model_lacks(write, encoder, neural_model, toy_model):
    graph = write(
        "both.yaml",
        f"""
        extends: nerx:crf
        model: {neural_model}
        base_model: {toy_model}
        nodes:
          transformer: {{use: transformer, rank: 4, encoder: {encoder}}}
        """,
    )
    doc = nerx.load(graph=graph)(SENTENCE)
    assert (found(doc), doc.spans[0].source) == (FOUND, "transformer+crf")
    with pytest.raises(NerxError, match="node 'crf' has no trained weights"):
        nerx.load(graph=graph, model=neural_model)


@pytest.mark.parametrize("text", ["", " \n", "\u200b", "\x00", "[SEP]", "x" * 3000, "\ud800"])
def test_odd_texts_are_tagged(trained, text):
    assert trained(text).text == text


def test_threads_share_a_tagger(trained, docs):
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(trained, docs[:40])) == list(map(trained, docs[:40]))


def test_an_encoder_folder_counts_from_the_graph_file(cli, write, encoder, toy_corpus, tmp_path):
    shutil.copytree(encoder, tmp_path / "bert")
    graph = write(
        "g.yaml", "extends: nerx\nnodes: {t: {use: transformer, encoder: bert, epochs: 1}}"
    )
    assert cli("train", "--graph", graph, toy_corpus, "-o", tmp_path / "out/m").status == 0
    assert cli("run", "--model", tmp_path / "out/m", "--text", SENTENCE).status == 0


def test_weights_refuse_another_encoder_or_other_sizes(neural_model, make_encoder):
    for settings, message in [
        ({"encoder": str(make_encoder(seed=1))}, "has other weights"),
        ({"rank": 8}, "other sizes"),
    ]:
        recipe = nerx.recipe(model=neural_model)
        recipe.spec.set("transformer", **settings)
        with pytest.raises(NerxError, match=message):
            recipe.load()


def test_pickled_weights_are_not_loaded(neural_recipe, encoder, docs, tmp_path):
    import torch
    from safetensors.torch import load_file

    folder = shutil.copytree(encoder, tmp_path / "old")
    torch.save(load_file(folder / "model.safetensors"), folder / "pytorch_model.bin")
    (folder / "model.safetensors").unlink()
    with pytest.raises(NerxError, match=r"no whole encoder.*model\.safetensors"):
        neural_recipe(encoder=str(folder)).train(docs)


def test_an_encoder_without_its_tokenizer_is_refused(neural_recipe, encoder, docs, tmp_path):
    folder = shutil.copytree(encoder, tmp_path / "bare", ignore=shutil.ignore_patterns("[tv]o*"))
    with pytest.raises(NerxError, match="no whole encoder"):
        neural_recipe(encoder=str(folder)).train(docs)


def test_offline_without_the_encoder_it_says_what_to_do(neural_recipe, docs, monkeypatch):
    monkeypatch.setattr("huggingface_hub.constants.HF_HUB_OFFLINE", True)
    with pytest.raises(NerxError, match="hf download nobody/nothing"):
        neural_recipe(encoder="nobody/nothing").train(docs)


def test_without_the_extra_it_says_what_to_install(cli, neural_model, monkeypatch):
    monkeypatch.setitem(sys.modules, "transformers", None)
    outcome = cli("run", "--model", neural_model, "--text", SENTENCE)
    assert (outcome.status, 'pip install ".[neural]"' in outcome.err) == (2, True)
    assert cli("graph", "--model", neural_model).status == 0
