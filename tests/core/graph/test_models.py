"""Training, storing and loading."""

import json
import shutil

import pytest

import nerx

TEXT = "Ines Duarte flew to Lake Tana on Monday ."
FOUND = [("Ines Duarte", "PER"), ("Lake Tana", "LOC")]


@pytest.fixture
def model(toy_model, tmp_path):
    return shutil.copytree(toy_model, tmp_path / "model")


def test_a_model_folder_is_enough_and_holds_its_own_lists(cli, write, toy_corpus, tmp_path):
    write("src/DAY.txt", "Monday")
    graph = write(
        "src/g.yaml", "extends: nerx:crf\nnodes: {days: {use: gazetteer, files: DAY.txt}}"
    )
    result = cli(
        "train",
        "--graph",
        graph,
        toy_corpus,
        "--dev",
        toy_corpus,
        "--map",
        "ORG=",
        "-o",
        tmp_path / "m",
    )
    assert result.status == 0
    shutil.rmtree(tmp_path / "src")
    folder = (tmp_path / "m").rename(tmp_path / "moved")
    assert cli("run", "--model", folder, "--text", TEXT).found == [*FOUND, ("Monday", "DAY")]
    manifest = json.loads((folder / "manifest.json").read_text())
    assert manifest["labels"] == ["DAY", "LOC", "PER"]
    assert manifest["training_data"][0]["documents"] == 200
    assert manifest["scores"]["dev"]["labels"]["PER"]["f1"] == 100


@pytest.mark.parametrize("name", ["manifest.json", "crf/weights.npz"])
@pytest.mark.parametrize("damage", ["cut", "removed"])
def test_a_damaged_model_gives_one_line_naming_the_file(cli, model, name, damage):
    data = (model / name).read_bytes()
    (model / name).write_bytes(data[: len(data) // 3]) if damage == "cut" else (
        model / name
    ).unlink()
    result = cli("run", "--model", model, "--text", TEXT)
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert name in result.err


def test_changed_templates_need_new_training(model, write):
    with pytest.raises(nerx.NerxError, match="other feature templates"):
        nerx.load(
            graph=write("g.yaml", "extends: nerx:crf\nnodes: {crf: {templates: [norm]}}"),
            model=model,
        )


def test_a_newer_format_is_refused(model):
    (model / "manifest.json").write_text('{"format": 99}')
    with pytest.raises(nerx.NerxError, match="newer nerx"):
        nerx.load(model=model)


def test_a_model_survives_failed_training_and_keeps_its_card(cli, model, write, toy_corpus):
    train = ("train", "--plugin", "nerx", "--profile", "crf", "-o", model)
    write("model/CARD.md", "mine")
    assert cli(*train, write("empty.conll", "a O")).status == 2
    assert cli("run", "--model", model, "--text", TEXT).found == FOUND
    assert cli(*train, toy_corpus, "--labels", "LOC").status == 0
    assert cli("run", "--model", model, "--text", TEXT).found == FOUND[1:]
    assert (model / "CARD.md").read_text() == "mine"


def test_training_does_not_replace_a_folder_that_is_no_model(cli, toy_corpus, write):
    notes = write("notes/a.txt", "mine")
    assert (
        cli("train", "--plugin", "nerx", "--profile", "crf", toy_corpus, "-o", notes.parent).status
        == 2
    )
    assert notes.exists()


def test_a_gold_span_inside_a_token_survives_and_both_edges_are_shown(cli, write, tmp_path):
    corpus = write(
        "a.jsonl", '{"text": "a guardrail", "spans": [{"start": 7, "end": 11, "label": "X"}]}\n' * 5
    )
    result = cli("train", "--plugin", "nerx", "--profile", "crf", corpus, "-o", tmp_path / "m")
    assert "a.jsonl:1: span 7-11 'rail' cuts token 2-11 'guardrail'" in result.err
    assert cli("run", "--model", tmp_path / "m", "--text", "a guard rail").found == [("rail", "X")]


def test_new_entries_need_no_new_training(write):
    graph = write(
        "g.yaml",
        """
        extends: nerx
        nodes:
          list: {use: gazetteer, files: X.txt, action: feature}
          crf: {use: crf, templates: ['in:X']}
        """,
    )
    write("X.txt", "a")
    tagger = nerx.recipe(graph=graph).train([nerx.Doc("b a b", [nerx.Span(2, 3, "X")])] * 9)
    nerx.save_model(tagger, graph.parent / "m")
    write("X.txt", "a\nc")
    assert [
        span.text for span in nerx.load(graph=graph, model=graph.parent / "m")("b c b").spans
    ] == ["c"]
