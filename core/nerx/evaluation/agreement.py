"""How far two people's labels for the same text agree."""

from bisect import bisect_left, bisect_right
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import accumulate, zip_longest
from typing import Any, NamedTuple

from nerx.base.errors import NerxError, Origin
from nerx.evaluation.scores import Scores, evaluate, word_tags
from nerx.graph.host import HOST
from nerx.graph.loading import load
from nerx.text.document import Doc, Span, Words


class Difference(NamedTuple):
    """A document, with the spans that only the first or only the second side has."""

    doc: Doc
    first: list[Span]
    second: list[Span]


@dataclass
class Agreement:
    tags: Counter[tuple[str, str]]  # words, by the tags that the two sides gave them
    spans: Scores  # "gold" counts the first side's, and "predicted" the second's
    differences: list[Difference]

    @property
    def observed(self) -> float:
        """The share of words with the same tag."""
        return sum(n for (one, other), n in self.tags.items() if one == other) / self.tags.total()

    @property
    def kappa(self) -> float | None:
        """Cohen's. It is None where all words have one tag, so that chance explains everything."""
        first, second = Counter[str](), Counter[str]()
        for (one, other), count in self.tags.items():
            first[one] += count
            second[other] += count
        chance = sum(first[tag] * second[tag] for tag in first) / self.tags.total() ** 2
        return (self.observed - chance) / (1 - chance) if chance < 1 else None

    def record(self) -> dict[str, Any]:
        return {
            "words": self.tags.total(),
            "observed": round(self.observed, 4),
            "kappa": self.kappa and round(self.kappa, 4),
            "span_f1": round(self.spans.micro.f1, 2),
            "labels": {
                label: {
                    "f1": round(s.f1, 2),
                    "first": s.gold,
                    "second": s.predicted,
                    "both": s.correct,
                }
                for label, s in sorted(self.spans.items())
            },
            "differences": [
                {"id": doc.id, "first": _records(first), "second": _records(second)}
                for doc, first, second in self.differences
            ],
        }


def agreement(first: Sequence[Doc], second: Sequence[Doc]) -> Agreement:
    """Compare the same text, however each side spaces it or divides it into documents.

    The documents and the words are those of the first side.
    """
    ours, theirs = _Ink(first), _Ink(second)
    ours.check(theirs)
    first, second = list(_with_words(ours.with_spans_of(ours))), ours.with_spans_of(theirs)
    tags, differences = Counter[tuple[str, str]](), []
    for one, other in zip(first, second, strict=True):
        assert one.words
        sides = (word_tags(doc.spans, one.words.starts, one.words.ends) for doc in (one, other))
        tags.update(zip(*sides, strict=True))
        difference = Difference(one, _lacking(one, other), _lacking(other, one))
        if difference.first or difference.second:
            differences.append(difference)
    if not tags:
        raise NerxError("there are no words to compare. Name two labelled files.")
    return Agreement(tags, evaluate(first, second).exact, differences)


class _Ink:
    """A side's characters other than space, as one text, and where each came from."""

    def __init__(self, docs: Sequence[Doc]) -> None:
        self.docs = docs
        self.offsets = [[i for i, c in enumerate(doc.text) if not c.isspace()] for doc in docs]
        self.bounds = [0, *accumulate(map(len, self.offsets))]
        self.text = "".join(word for doc in docs for word in doc.text.split())

    def check(self, other: "_Ink") -> None:
        if self.text == other.text:
            return
        pairs = enumerate(zip_longest(self.text, other.text))
        at = next(at for at, (ours, theirs) in pairs if ours != theirs)
        longer, shorter = sorted((self, other), key=lambda side: -len(side.text))
        found = f"{longer.text[at : at + 20]!r} stands here, but the other side"
        if at == len(shorter.text):
            cause = f"{found} has ended."
        else:
            cause = f"{found} has {shorter.text[at : at + 20]!r} ({shorter._origin(at)})."
        raise NerxError(f"{cause} Both must hold the same text, in one order.", longer._origin(at))

    def with_spans_of(self, other: "_Ink") -> list[Doc]:
        """These documents with the other's spans. One that runs over an end is cut there."""
        docs = [replace(doc, spans=[]) for doc in self.docs]
        for theirs, offsets, base in zip(other.docs, other.offsets, other.bounds, strict=False):
            for span in theirs.spans:
                at, end = (base + bisect_left(offsets, edge) for edge in (span.start, span.end))
                while at < end:
                    number = bisect_right(self.bounds, at) - 1
                    doc, own = docs[number], self.bounds[number]
                    places = self.offsets[number][at - own : end - own]
                    start, stop = places[0], places[-1] + 1
                    doc.spans.append(Span(start, stop, span.label, doc.text[start:stop]))
                    at += len(places)
        return docs

    def _origin(self, at: int) -> Origin | None:
        return self.docs[bisect_right(self.bounds, at) - 1].origin


def _with_words(docs: Sequence[Doc]) -> Iterator[Doc]:
    for doc, plain in zip(docs, load(HOST).pipe(doc.text for doc in docs), strict=True):
        tokens = () if doc.words else plain.tokens
        words = Words([token.start for token in tokens], [token.end for token in tokens])
        yield replace(doc, words=doc.words or words)


def _lacking(doc: Doc, other: Doc) -> list[Span]:
    known = {(span.start, span.end, span.label) for span in other.spans}
    return [span for span in doc.spans if (span.start, span.end, span.label) not in known]


def _records(spans: list[Span]) -> list[dict[str, Any]]:
    return [{key: getattr(s, key) for key in ("start", "end", "label", "text")} for s in spans]
