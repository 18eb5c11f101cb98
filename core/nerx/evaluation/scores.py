"""Precision, recall and F1 of spans and of word tags. All are in per cent."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from dataclasses import dataclass, field
from statistics import fmean
from typing import Any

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
class Evaluation:
    exact: Scores = field(default_factory=Scores)
    first_token: Scores = field(default_factory=Scores)  # a span is right if it starts right
    word_tags: Scores = field(default_factory=Scores)  # B, I and O of the corpus's words
    # Spans by gold and predicted label. "O" means that the other side has no span with those edges.
    confusion: Counter[tuple[str, str]] = field(default_factory=Counter)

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
            "labels": {label: self.exact[label].record() for label in sorted(self.exact)},
            "first_token": self.first_token.micro.record(),
            "word_tags": {
                "mean_f1": round(self.word_tags.macro(), 2),
                **{tag: self.word_tags[tag].record() for tag in sorted(self.word_tags)},
            },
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
        if truth.words:
            starts, ends = truth.words.starts, truth.words.ends
        else:
            tokens = guess.tokens
            starts, ends = [token.start for token in tokens], [token.end for token in tokens]
        result.word_tags.add(*(_word_tags(spans, starts, ends) for spans in sides))
    return result


def _word_tags(spans: list[Span], starts: list[int], ends: list[int]) -> set[tuple[int, str]]:
    extents = ((bisect_right(ends, s.start), bisect_left(starts, s.end), "") for s in spans)
    tags = tags_from_spans((extent for extent in extents if extent[0] < extent[1]), len(starts))
    return {(word, tag[0]) for word, tag in enumerate(tags)}
