"""Precision, recall and F1 of spans and of word tags. All are in per cent."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from statistics import fmean
from typing import Any

from nerx.evaluation.chains import BCubed, chains_of, identifiers_of, replacement
from nerx.models.tags import OUTSIDE, tags_from_spans
from nerx.text.document import Doc, Span

MACRO_MENTIONS = 10  # a rarer label's F1 is mostly noise


@dataclass
class Score:
    correct: int = 0
    predicted: int = 0
    gold: int = 0

    @property
    def precision(self) -> float:
        return 100 * self.correct / max(self.predicted, 1)

    @property
    def recall(self) -> float:
        return 100 * self.correct / max(self.gold, 1)

    @property
    def f1(self) -> float:
        return 200 * self.correct / max(self.predicted + self.gold, 1)

    def record(self) -> dict[str, float]:
        rates = {key: round(getattr(self, key), 2) for key in ("precision", "recall", "f1")}
        return rates | vars(self)


class Scores(defaultdict[str, Score]):
    """By label."""

    def __init__(self) -> None:
        super().__init__(Score)

    def add(self, gold: set[tuple[Any, str]], predicted: set[tuple[Any, str]]) -> None:
        """Count things, each given as its place and its label."""
        for _, label in gold:
            self[label].gold += 1
        for thing in predicted:
            self[thing[1]].predicted += 1
            self[thing[1]].correct += thing in gold

    @property
    def micro(self) -> Score:
        return Score(*map(sum, zip(*(vars(s).values() for s in self.values()), strict=True)))

    def macro(self, least: int = 0) -> float:
        """The mean F1 of the labels with at least this many gold mentions."""
        return fmean([score.f1 for score in self.values() if score.gold >= least] or [0])


@dataclass
class LinkScores:
    chains: BCubed = field(default_factory=BCubed)
    identifiers: Score = field(default_factory=Score)  # of the found mentions that should have one
    # Wang and El-Gohary's overall score: a span must also end up with the right name.
    resolved: Scores = field(default_factory=Scores)
    unresolved: Scores = field(default_factory=Scores)  # every mention keeps its own words

    def add(self, gold: list[Span], predicted: list[Span]) -> None:
        self.chains.add(chains_of(gold), chains_of(predicted))
        given = {(span.start, span.end): identifiers_of(span) for span in predicted}
        for span in gold:
            if (wanted := identifiers_of(span)) and (span.start, span.end) in given:
                self.identifiers.gold += 1
                self.identifiers.correct += wanted == given[span.start, span.end]
        right, named = (
            {((s.start, s.end, replacement(s)), s.label) for s in spans}
            for spans in (gold, predicted)
        )
        self.resolved.add(right, named)
        self.unresolved.add(right, {((s.start, s.end, frozenset()), s.label) for s in predicted})

    def record(self) -> dict[str, Any]:
        """Only the measures that the corpus has labels for."""
        record: dict[str, Any] = {}
        if self.chains.gold:
            rates = ("precision", "recall", "f1")
            record["b_cubed"] = {key: round(getattr(self.chains, key), 2) for key in rates}
        if self.identifiers.gold:
            record["identifier_accuracy"] = round(self.identifiers.recall, 2)
            record["overall_f1"] = {
                "with_resolution": round(self.resolved.macro(MACRO_MENTIONS), 2),
                "without_resolution": round(self.unresolved.macro(MACRO_MENTIONS), 2),
            }
        return record


@dataclass
class Evaluation:
    exact: Scores = field(default_factory=Scores)
    first_token: Scores = field(default_factory=Scores)  # a span is right if it starts right
    word_tags: Scores = field(default_factory=Scores)  # B, I and O of the corpus's words
    # Spans by gold and predicted label. "O" means that the other side has no span with those edges.
    confusion: Counter[tuple[str, str]] = field(default_factory=Counter)
    links: LinkScores = field(default_factory=LinkScores)

    @property
    def f1(self) -> float:
        """Exact-span and micro-averaged."""
        return self.exact.micro.f1

    def record(self) -> dict[str, Any]:
        confusion: dict[str, dict[str, int]] = {}
        for (gold, predicted), count in sorted(self.confusion.items()):
            confusion.setdefault(gold, {})[predicted] = count
        return {
            **self.exact.micro.record(),
            "macro_f1": round(self.exact.macro(MACRO_MENTIONS), 2),
            "macro_f1_all_labels": round(self.exact.macro(1), 2),
            "labels": {label: self.exact[label].record() for label in sorted(self.exact)},
            "first_token": self.first_token.micro.record(),
            "word_tags": {
                "mean_f1": round(self.word_tags.macro(), 2),
                **{tag: self.word_tags[tag].record() for tag in sorted(self.word_tags)},
            },
            **self.links.record(),
            "confusion": confusion,
        }


def evaluate(
    gold: Iterable[Doc], predicted: Iterable[Doc], labels: Collection[str] | None = None
) -> Evaluation:
    """Compare the same documents, in the same order, on these labels or on all."""
    result = Evaluation()
    for truth, guess in zip(gold, predicted, strict=True):
        sides = [
            [s for s in doc.spans if not labels or s.label in labels] for doc in (truth, guess)
        ]
        right, given = ({(s.start, s.end): s.label for s in spans} for spans in sides)
        result.exact.add(set(right.items()), set(given.items()))
        result.first_token.add(*({(s.start, s.label) for s in spans} for spans in sides))
        result.confusion.update(
            (right.get(k, OUTSIDE), given.get(k, OUTSIDE)) for k in right | given
        )
        result.links.add(*sides)
        if truth.words:
            starts, ends = truth.words.starts, truth.words.ends
        else:
            tokens = guess.tokens
            starts, ends = [token.start for token in tokens], [token.end for token in tokens]
        tags = (word_tags(spans, starts, ends) for spans in sides)
        result.word_tags.add(*({(word, tag[0]) for word, tag in enumerate(side)} for side in tags))
    return result


def word_tags(spans: list[Span], starts: list[int], ends: list[int]) -> list[str]:
    """The BIO tag of each of these words. A word that a span touches is inside it."""
    extents = ((bisect_right(ends, s.start), bisect_left(starts, s.end), s.label) for s in spans)
    return tags_from_spans((extent for extent in extents if extent[0] < extent[1]), len(starts))
