import json

import pytest

import nerx
from nerx import Doc, Span
from nerx.graph.distillation import teach

PLACES = "term\tlabel\nOslo\tLOC\nPeru\tLOC\nLima\tLOC\nSt. Louis\tLOC\nMonday\tDAY\n"
LONG = "After the long and rainy winter of that year we all flew to Oslo for a rest"


@pytest.fixture
def teacher(write):
    """A graph of one list, and no model."""
    write("places.tsv", PLACES)
    return write(
        "teacher.yaml", "extends: nerx\nnodes: {list: {use: gazetteer, files: places.tsv}}"
    )


@pytest.fixture
def raw(write):
    frames = ["{} flew to {} on Monday .", "{} flew to {} by night .", "{} said {} was cold ."]
    names, places = ["We", "They", "She", "He"], ["Oslo", "Peru", "Lima"]
    lines = [frame.format(name, place) for frame in frames for name in names for place in places]
    return write("raw.txt", "\n\n".join(lines))


@pytest.fixture
def train(cli, tmp_path):
    return lambda *more: cli(
        "train", "--plugin", "nerx", "--profile", "crf", "-o", tmp_path / "m", *more
    )


def sources(folder):
    return json.loads((folder / "manifest.json").read_text())["training_data"]


def test_a_list_alone_teaches_a_model_that_finds_unlisted_names(train, cli, teacher, raw, tmp_path):
    assert train("--teacher", teacher, "--unlabelled", raw).status == 0
    outcome = cli("run", "--model", tmp_path / "m", "--text", "We flew to Quito on Monday .")
    assert outcome.found == [("Quito", "LOC"), ("Monday", "DAY")]
    assert sources(tmp_path / "m") == [
        {"file": "raw.txt", "teacher": "teacher.yaml", "documents": 1, "spans": 48}
    ]


def test_a_model_teaches_beside_a_corpus(train, toy_corpus, toy_model, raw, tmp_path):
    assert train(toy_corpus, "--teacher", toy_model, "--unlabelled", raw).status == 0
    assert [source.get("teacher") for source in sources(tmp_path / "m")] == [None, "toy"]


def test_the_teachers_labels_are_mapped_and_chosen(train, teacher, raw, tmp_path):
    train("--teacher", teacher, "--unlabelled", raw, "--map", "LOC=CITY,DAY=")
    assert nerx.load(model=tmp_path / "m").labels == ["CITY"]


def test_both_sides_must_have_the_same_labels(train, toy_corpus, teacher, raw, tmp_path):
    arguments = (toy_corpus, "--teacher", teacher, "--unlabelled", raw)
    assert "the corpus has ORG, PER, which the teacher" in train(*arguments).err
    assert "DAY is left out" in train(*arguments, "--map", "PER=,ORG=").err
    assert nerx.load(model=tmp_path / "m").labels == ["LOC"]


@pytest.mark.parametrize("option", ["--dev", "--held-out"])
def test_dev_and_test_sentences_are_not_learnt(train, write, teacher, raw, tmp_path, option):
    record = {"text": "We flew to Oslo on Monday .", "spans": []}
    train("--teacher", teacher, "--unlabelled", raw, option, write("t.jsonl", json.dumps(record)))
    assert sources(tmp_path / "m")[0]["spans"] == 46


def test_repeats_and_near_copies_are_left_out(teacher):
    texts = [f"Peru is far. {LONG} again. We like Lima.", "PERU is far."]
    lessons = teach(nerx.load(graph=teacher), texts, [Doc(f"{LONG}.")])
    assert [(doc.text, [(s.start, s.end) for s in doc.spans]) for doc in lessons] == [
        ("Peru is far.", [(0, 4)]),
        ("We like Lima.", [(8, 12)]),
    ]


def test_a_span_is_not_cut_with_its_sentence(teacher):
    (lesson,) = teach(nerx.load(graph=teacher), ["See St. Louis."], [Doc("See St.")])
    assert [span.text for span in lesson.spans] == ["St. Louis"]


def test_mistakes_say_what_to_do(train, write, teacher, raw, tmp_path):
    for arguments, message in [
        ((), "name a corpus"),
        (("--teacher", teacher), "Give both"),
        (("--unlabelled", raw), "Give both"),
        (("--teacher", "nowhere", "--unlabelled", raw), "no model folder or graph file"),
        (("--teacher", teacher, "--unlabelled", tmp_path / "lost.txt"), "lost.txt"),
        (("--teacher", teacher, "--unlabelled", write("no.txt", "Nothing.")), "found no span"),
    ]:
        outcome = train(*arguments)
        assert (outcome.status, message in outcome.err) == (2, True), outcome.err


def test_a_reused_node_is_not_trained_again(train, write, toy_model, tmp_path):
    record = Doc("Only Oslo", [Span(5, 9, "CITY")]).record()
    assert train(write("c.jsonl", json.dumps(record)), "--reuse", toy_model / "crf").status == 0
    assert nerx.load(model=tmp_path / "m").labels == ["LOC", "ORG", "PER"]
