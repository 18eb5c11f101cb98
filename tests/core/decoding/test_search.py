"""Viterbi, the integer program and brute force agree on small random inputs."""

import math
import random
from collections import Counter
from dataclasses import dataclass

import numpy as np
import pytest

import nerx
from nerx.plugin import Backend, hookimpl, spans_from_tags, tags_from_spans

LABELS = ["A", "B"]
LEVELS = {"x": 1, "y": 2}


@dataclass
class Dice(Backend):
    """Random scores that depend only on the seed and the length of the text."""

    seed: int
    scheme: str

    def load(self, folder):
        places = "BIES" if self.scheme == "bioes" else "BI"
        self.tags = ["O", *(f"{place}-{label}" for label in LABELS for place in places)]
        self.transitions = np.random.default_rng(self.seed).normal(size=(len(self.tags),) * 2)

    def score(self, batch):
        rng = np.random.default_rng(self.seed + 1)
        return (2 * rng.normal(size=(len(batch), len(self.tags)))).astype(np.float32)

    fit = save = load


class DicePlugin:
    NERX_API = 1

    @hookimpl
    def nerx_backends(self):
        return {"dice": Dice}


HOST = nerx.Host()
HOST.register("test", DicePlugin())


def labellings(length, start=0):
    if start == length:
        yield []
        return
    yield from labellings(length, start + 1)
    for end in range(start + 1, length + 1):
        for label in LABELS:
            yield from ([(start, end, label), *rest] for rest in labellings(length, end))


def breaches(constraint, spans, words, spaced):
    """An account of each constraint that shares nothing with the decoder's."""
    pairs = [(a, b) for a in spans for b in spans if a[1] == b[0]]
    if constraint["use"] == "no_touch":
        return sum({a[2], b[2]} == {"A", "B"} and not spaced[b[0]] for a, b in pairs)
    if constraint["use"] == "order":
        levels = [
            (LEVELS.get(words[a[0]]), LEVELS.get(words[b[0]]))
            for a, b in pairs
            if a[2] == b[2] == "A"
        ]
        return sum(None not in pair and pair[0] >= pair[1] for pair in levels)
    if constraint["use"] == "split_after":
        return sum(
            words[i] in LEVELS
            for first, end, label in spans
            if label == "B"
            for i in range(first, end - 1)
        )
    if constraint["use"] == "at_most":
        return max(0, Counter(label for *_, label in spans)["A"] - 1)
    return sum(
        words[a[0] : a[1]] == words[b[0] : b[1]] and a[2] < b[2] for a in spans for b in spans
    )


LOCAL = [
    {"use": "no_touch", "labels": ["A", "B"]},
    {"use": "order", "label": "A", "between": "either"},
    {"use": "split_after", "labels": ["B"], "kinds": ["PLACE"]},
]
NON_LOCAL = [{"use": "at_most", "label": "A", "count": 1}, {"use": "one_label"}]


@pytest.mark.parametrize("seed", range(60))
@pytest.mark.parametrize("method", ["viterbi", "ilp"])
def test_best_labelling_and_probabilities(seed, method, write, tmp_path):
    rng = random.Random(seed)
    words = [rng.choice("xy+") if i % 2 else rng.choice("+-") for i in range(rng.randint(1, 6))]
    spaced = [rng.random() < 0.4 for _ in words]
    text = "".join(" " * space + word for space, word in zip(spaced, words, strict=True))
    constraints = [
        c | {"penalty": rng.choice([None, 1.5])} for c in LOCAL + NON_LOCAL if rng.random() < 0.5
    ]
    scheme = rng.choice(["bio", "bioes"])
    recipe = nerx.recipe("nerx", host=HOST)
    recipe.spec.set("dice", use="test.dice", seed=seed, scheme=scheme)
    recipe.spec.set("spans", method=method)
    places = write("places.tsv", "term\tlabel\tlevel\nx\tPLACE\t1\ny\tPLACE\t2\n")
    recipe.spec.set("places", use="gazetteer", files=[str(places)], action="feature")
    for constraint in constraints:
        recipe.spec.set(constraint["use"], **constraint)
    (tmp_path / "dice").mkdir()
    tagger = nerx.Tagger(recipe.assemble()).load(tmp_path)
    dice = tagger.part("dice")
    emissions = dice.score(words).astype(float)

    def score(spans, applied):
        tags = [dice.tags.index(tag) for tag in tags_from_spans(spans, len(words), scheme)]
        total = (
            emissions[range(len(tags)), tags].sum() + dice.transitions[tags[:-1], tags[1:]].sum()
        )
        for constraint in applied:
            if count := breaches(constraint, spans, words, spaced):
                total -= count * (constraint["penalty"] or math.inf)
        return total

    doc = tagger(text)
    starts, ends = [t.start for t in doc.tokens], [t.end for t in doc.tokens]
    found = [(starts.index(s.start), ends.index(s.end) + 1, s.label) for s in doc.spans]
    every = list(labellings(len(words)))
    assert found == max(every, key=lambda spans: score(spans, constraints))

    local = [c for c in constraints if c["use"] not in ("at_most", "one_label")]
    masses = [math.exp(score(spans, local)) for spans in every]
    for span, extent in zip(doc.spans, found, strict=True):
        mass = sum(m for m, spans in zip(masses, every, strict=True) if extent in spans)
        assert span.score == pytest.approx(mass / sum(masses), abs=1e-4)


def test_any_scheme_of_tags_gives_the_same_spans():
    spans = [(0, 2, "A"), (2, 3, "A"), (4, 5, "B")]
    assert spans_from_tags(["B-A", "I-A", "B-A", "O", "B-B"]) == spans
    assert spans_from_tags(["B-A", "E-A", "S-A", "O", "S-B"]) == spans
    assert spans_from_tags(["I-A", "I-A", "B-A", "O", "I-B"]) == spans


def test_scores_of_the_wrong_shape_are_refused():
    backend = Dice(0, "bio")
    backend.load(None)
    backend.score = lambda batch: np.zeros((len(batch), 2))
    with pytest.raises(nerx.NerxError, match="each of the 5 tags"):
        backend.run(nerx.load("nerx").analyse(["a b c"]))
