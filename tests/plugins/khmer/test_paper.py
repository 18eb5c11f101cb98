import sys
from functools import cache
from pathlib import Path

import pytest

import nerx
from nerx_khmer import toolkit

ROOT = Path(__file__).parents[3]
SAMPLE = (ROOT / "docs" / "examples" / "khmer.txt").read_text("utf-8")
NAMES = {"PER": ["ដារ៉ា", "វុធ"], "ORG": ["អាស៊ាន", "ណាតូ"], "LOC": ["ឃុំពួក", "ខេត្តកំពត"]}
GRAPH = """
extends: khmer:clusters
nodes:
  levels:
    use: gazetteer
    files: ["nerx_khmer.gazetteers:designators.tsv", "nerx_khmer.gazetteers:places.tsv"]
    action: feature
  names: {use: gazetteer, files: [names.tsv], action: bonus}
  rules: {use: rules, files: ["nerx_khmer.rules:paper.yaml"]}
"""


@cache
def paper(method="ilp"):
    pytest.importorskip("khmernltk")
    recipe = nerx.recipe("khmer", "paper")
    recipe.spec.set("spans", method=method)
    return recipe.load()


@pytest.fixture(params=["viterbi", "ilp"])
def count_spans(request, write):
    """Under the six constraints, where each listed name is worth the same bonus."""
    rows = (f"{name}\t{label}\n" for label, names in NAMES.items() for name in names)
    write("names.tsv", "term\tlabel\n" + "".join(rows))
    recipe = nerx.recipe(graph=write("graph.yaml", GRAPH))
    recipe.spec.set("spans", method=request.param)
    tagger = recipe.load()
    return lambda text: len(tagger(text).spans)


def test_names_touch_only_across_a_real_space(count_spans):
    for one, other in ((a, b) for a in NAMES for b in NAMES if (a, b) != ("LOC", "LOC")):
        pair = NAMES[one][0], NAMES[other][1]
        counts = [count_spans(gap.join(pair)) for gap in ("", "\u200b", " ", "និង")]
        assert counts == [1, 1, 2, 2], pair


def test_places_that_touch_ascend(count_spans):
    commune, province = NAMES["LOC"]
    assert count_spans(commune + province) == 2
    assert count_spans(province + commune) == 1
    assert count_spans(f"{province} {commune}") == 2


def test_the_profile_has_eighteen_templates_and_six_hard_constraints():
    assert len(set(paper().part("crf").templates)) == 18
    assert [c.penalty for c in paper().decoder.lattice.constraints] == [None] * 6
    assert nerx.recipe("khmer", "paper").spec.nodes["spans"]["method"] == "ilp"


def test_words_and_parts_of_speech():
    doc = paper()("គាត់\u200bបានទៅផ្សារធំ និងជួប Anna ២ដង។")
    assert list(zip((t.text for t in doc.tokens), doc.column("pos"), strict=True)) == [
        *[("គាត់", "PRON"), ("បាន", "AUX"), ("ទៅ", "VERB"), ("ផ្សារ", "NOUN"), ("ធំ", "ADJ")],
        *[("និង", "CCONJ"), ("ជួប", "VERB"), ("Anna", "PROPN"), ("២", "NUM"), ("ដង", "NOUN")],
        ("។", "PUNCT"),
    ]


def test_the_library_tags_clusters_too():
    pytest.importorskip("khmernltk")
    recipe = nerx.recipe("khmer", "clusters")
    recipe.spec.set("pos", use="khmer.nltk_pos")
    recipe.spec.set("crf", use="crf", templates=["pos"])
    tagger = recipe.train([nerx.Doc("ក ខ", [nerx.Span(0, 1, "X")])])
    assert "".join(tagger("គាត់ ទិញផ្ទះ។").column("pos")) == "nnvvn."


def test_both_decoders_find_the_same_entities():
    spans = paper()(SAMPLE).spans
    assert spans == paper("viterbi")(SAMPLE).spans
    found = {(span.text, span.label) for span in spans}
    assert {("សុខ វិសាល", "PER"), ("ក្រសួងបរិស្ថាន", "ORG"), ("ខេត្តសៀមរាប", "LOC")} <= found


def test_odd_text_keeps_its_offsets():
    texts = ["", "\u200b", "ា្", "👍🏽 ្ក\0", "🎉 ា Bo12 គាត់\u200bទៅខេត្ត\u200bសៀម\u200bរាប។"]
    docs = list(paper().pipe(texts))
    assert (docs[-1].spans[-1].start, docs[-1].spans[-1].end) == (16, 29)


def test_without_the_library_the_message_says_what_to_install(cli, monkeypatch):
    toolkit._library.cache_clear()
    monkeypatch.setitem(sys.modules, "khmernltk", None)
    outcome = cli("run", "--plugin", "khmer", "--profile", "paper", "--text", "ក")
    assert outcome.status == 2
    assert "[khmer]" in outcome.err
