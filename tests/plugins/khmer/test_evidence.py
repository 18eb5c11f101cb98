import random
from itertools import product

import pytest

import nerx

GRAPH = """
extends: khmer:clusters
nodes:
  lists: {use: gazetteer, files: [list.tsv], action: feature}
  segmenter: {use: khmer.segmenter, vocabulary: words.tsv}
  phrases: {use: khmer.phrases}
  titles: {use: khmer.title, kinds: [TITLE]}
  units: {use: khmer.units, kinds: [TITLE, LOC]}
"""
WORDS = {"លោ ក": 900, "ទៅ": 900, "ផ្សា រ": 90, "ពិ ភ ព លោ ក": 90, "កា រ": 900, "ក ង": 9}


@pytest.fixture
def columns(write):
    def of(text, *names, words=WORDS):
        write("list.tsv", "term\tlabel\nលោក\tTITLE\nកំពត\tLOC\n")
        rows = (f"{word}\t{count}\t{n}\t{n}\n" for n, (word, count) in enumerate(words.items()))
        write("words.tsv", "".join(rows))
        recipe = nerx.recipe(graph=write("graph.yaml", GRAPH))
        recipe.spec.set("crf", use="crf", templates=list(names))
        doc = recipe.train([nerx.Doc("ក ខ", [nerx.Span(0, 1, "X")])])(text)
        return [doc.column(name) for name in names]

    return of


def test_words_and_their_neighbours(columns):
    word, place, before = columns("លោកទៅផ្សារឆា Bo", "word", "word.place", "word.before")
    assert word == ["លោក", "លោក", "ទៅ", "ផ្សារ", "ផ្សារ", "<khmer>", "<letters>"]
    assert "".join(place) == "BESBESS"
    assert before == ["<edge>", "<edge>", "លោក", "ទៅ", "ទៅ", "ផ្សារ", "<khmer>"]


def test_no_word_crosses_a_space(columns):
    assert columns("លោ ក លោ\u200bក", "word.place") == [list("SSBE")]


def test_the_segmentation_is_the_likeliest(columns):
    rng = random.Random(0)
    spellings = [" ".join(p) for size in (1, 2, 3) for p in product("កខគ", repeat=size)]
    counts = {word: rng.randint(1, 1000) for word in spellings[:3] + rng.sample(spellings[3:], 15)}
    chances = {word.replace(" ", ""): n / sum(counts.values()) for word, n in counts.items()}

    def best(text):
        options = (p * best(text[len(w) :]) for w, p in chances.items() if text.startswith(w))
        return max(options) if text else 1

    text = "".join(rng.choices("កខគ", k=14))
    words, places = columns(text, "word", "word.place", words=counts)
    chosen = 1
    for word, place in zip(words, places, strict=True):
        chosen *= chances[word] if place in "BS" else 1
    assert chosen == pytest.approx(best(text), rel=0.05, abs=0)


def test_a_damaged_vocabulary_names_its_line(columns):
    with pytest.raises(nerx.NerxError, match=r"words.tsv:2: .*its count"):
        columns("ក", "word", words={"ក": 1, "ខ": "many"})


def test_phrases_end_at_spaces_and_at_a_change_of_script(columns):
    place, length = columns("ទៅផ្សារ ឆាវីAl", "phrase.place", "phrase.length")
    assert ("".join(place), "".join(length)) == ("BIEBES", "333221")


def test_a_title_counts_spaces_to_the_end_of_its_sentence(columns):
    expected = ["none", "none", "TITLE+1", "TITLE+2", "TITLE+2", "none"]
    assert columns("លោក ឆា វី។ ទៅ", "title") == [expected]


def test_a_title_inside_a_word_is_none(columns):
    assert set(columns("ពិភពលោក ឆា", "title")[0]) == {"none"}


def test_units_are_hits_unknown_stretches_and_words(columns):
    unit, place, after = columns("លោកឆាវីទៅកំពត", "unit", "unit.place", "unit.after")
    assert unit == ["TITLE"] * 2 + ["unknown"] * 2 + ["1"] + ["LOC"] * 3
    assert "".join(place) == "BEBESBIE"
    assert after == ["unknown"] * 2 + ["1"] * 2 + ["LOC"] + ["<edge>"] * 3
