"""Lists and rules against a labelled corpus: what each is worth, and what to change."""

from bisect import bisect_left, bisect_right
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from nerx.evaluation.scores import Score
from nerx.gazetteers.entries import ANY_LABEL, Action, Entry
from nerx.gazetteers.hits import WON, Hits, rivals
from nerx.text.batch import Batch
from nerx.text.document import Doc, Span
from nerx.workbench.choices import Choices
from nerx.workbench.scope import Scope
from nerx.workbench.verdicts import judge

TOGETHER = "all together"


@dataclass
class Tally:
    """The hits of an entry, or of a helper kind."""

    right: int = 0
    wrong: Counter[str] = field(default_factory=Counter)  # by what the corpus has there


@dataclass
class GoldReport:
    # By source and label. Each source is scored as if it were the only one.
    scores: dict[tuple[str, str], Score]
    # Likewise, kinds that the corpus lacks: their hits, by the label of the mention around them.
    helpers: dict[tuple[str, str], Counter[str | None]]
    harmful: list[tuple[Entry, Tally]]  # the worst first
    silent: list[Entry]
    unlisted: list[tuple[str, str, int]]  # mention, label and count, the most frequent first

    def record(self) -> dict[str, Any]:
        def described(entry: Entry) -> dict[str, Any]:
            place = {"file": str(entry.path), "line": entry.line}
            return {"term": entry.term, "label": entry.label, **place}

        return {
            "sources": [
                {"source": source, "label": label, **score.record()}
                for (source, label), score in self.scores.items()
            ],
            "other_kinds": [
                {"source": source, "label": label, "hits": around.total()}
                | {"inside": {name: count for name, count in around.items() if name}}
                for (source, label), around in self.helpers.items()
            ],
            "harmful": [
                described(entry) | {"right": tally.right, "wrong": tally.wrong.total()}
                for entry, tally in self.harmful
            ],
            "never_fire": list(map(described, self.silent)),
            "unlisted": [{"text": t, "label": label, "count": n} for t, label, n in self.unlisted],
        }


def measure(scope: Scope, gold: Sequence[Doc]) -> GoldReport:
    counter = _Counter(scope, gold)
    originals = iter(gold)
    truths: dict[int, _Truth] = {}
    for batch in scope.tagger.inspect(gold):
        for doc, start in batch.docs:
            if not start:
                truths[id(doc)] = _Truth(next(originals))
        if len(batch.hits):
            counter.add(batch, [truths[id(doc)] for doc, _ in batch.docs])
    return counter.report()


class _Truth:
    def __init__(self, doc: Doc) -> None:
        self.doc = doc
        self.labels = {(span.start, span.end): span.label for span in doc.spans}

    def over(self, start: int, end: int) -> list[Span]:
        spans = self.doc.spans
        low = bisect_right(spans, start, key=lambda span: span.end)
        return spans[low : bisect_left(spans, end, key=lambda span: span.start)]

    def instead(self, start: int, end: int) -> str:
        if label := self.labels.get((start, end)):
            return label
        if not (spans := self.over(start, end)):
            return "no entity"
        around = spans[0].start <= start and end <= spans[0].end
        return f"{'part of' if around else 'overlaps'} {spans[0].label}"


class _Counter:
    def __init__(self, scope: Scope, gold: Sequence[Doc]) -> None:
        self.scope, self.entries, self.gold = scope, scope.tagger.entries, gold
        self.totals = Counter(span.label for doc in gold for span in doc.spans)
        self.scores = {
            (source, label): Score(gold=self.totals[label])
            for source, label in sorted(
                {(e.source, e.label) for e in scope.entries if e.action != Action.ban}
            )
            if label in self.totals
        }
        self.together = {label: Score(gold=self.totals[label]) for _, label in self.scores}
        self.helpers: dict[tuple[str, str], Counter[str | None]] = defaultdict(Counter)
        self.tallies: dict[int, Tally] = defaultdict(Tally)
        self.fired: set[int] = set()
        # A plugin may derive several entries from a row. The first one is credited for them all.
        firsts: dict[object, int] = {}
        places = ((e.path, e.line, e.source) for e in self.entries)
        self.rows = np.array([firsts.setdefault(p, n) for n, p in enumerate(places)], np.int64)
        self.found: set[tuple[int, int, int]] = set()  # a gold document's id(), and a hit's offsets
        sources: dict[tuple[str, bool], int] = {}
        self.source_ids = np.array(
            [
                sources.setdefault((e.source, e.label in self.totals), len(sources))
                for e in self.entries
            ]
        )

    def add(self, batch: Batch, truths: list[_Truth]) -> None:
        hits = self.scope.hits(batch)
        hits = Hits(hits.starts, hits.ends, self.rows[hits.entries])
        self.fired.update(hits.entries.tolist())
        bans = self.entries.actions[hits.entries] == Action.ban
        for position, start, end, _ in _located(batch, hits[~bans]):
            self.found.add((id(truths[position].doc), start, end))
        for position, start, end, number in _located(batch, hits[bans]):
            self._count_ban(truths[position], start, end, number)
        hits = hits[~bans].ranked(self.entries)
        for source in np.unique(sources := self.source_ids[hits.entries]):
            own = hits[sources == source]
            for position, *hit in _located(batch, own[rivals(own, len(batch)) == WON]):
                self._count(truths[position], *hit)
        for position, verdict in judge(self.scope, Choices(self.scope.tagger, batch)):
            span = verdict.span
            stands = not verdict.lost_to and verdict.entry.action != Action.ban
            if stands and (score := self.together.get(span.label)):
                score.predicted += 1
                score.correct += truths[position].labels.get((span.start, span.end)) == span.label

    def _count(self, truth: _Truth, start: int, end: int, number: int) -> None:
        entry = self.entries[number]
        if not (score := self.scores.get(key := (entry.source, entry.label))):
            around = [s.label for s in truth.over(start, end) if s.start <= start and end <= s.end]
            self.helpers[key][around[0] if around else None] += 1
            return
        score.predicted += 1
        if (instead := truth.instead(start, end)) == entry.label:
            score.correct += 1
            self.tallies[number].right += 1
        else:
            self.tallies[number].wrong[instead] += 1

    def _count_ban(self, truth: _Truth, start: int, end: int, number: int) -> None:
        for span in truth.over(start, end):
            longer = span.start <= start and end <= span.end and len(span.text) > end - start
            if self.entries[number].label in (span.label, ANY_LABEL) and not longer:
                self.tallies[number].wrong[f"bans a true {span.label}"] += 1
                return
        self.tallies[number].right += 1

    def report(self) -> GoldReport:
        harmful = [(self.entries[n], tally) for n, tally in self.tallies.items() if tally.wrong]
        harmful.sort(key=lambda pair: (pair[1].right - pair[1].wrong.total(), -pair[1].right))
        silent = set(self.rows[self.scope.own].tolist()) - self.fired - self.scope.disabled
        together = {(TOGETHER, label): self.together[label] for label in sorted(self.together)}
        return GoldReport(
            self.scores | together,
            dict(sorted(self.helpers.items())),
            harmful,
            [self.entries[number] for number in sorted(silent)],
            self._unlisted(),
        )

    def _unlisted(self) -> list[tuple[str, str, int]]:
        missed = [
            span
            for doc in self.gold
            for span in doc.spans
            if (id(doc), span.start, span.end) not in self.found
        ]
        spellings: dict[tuple[str, str], Counter[str]] = defaultdict(Counter)
        for span, key in zip(missed, self.scope.keys([s.text for s in missed]), strict=True):
            if key not in self.scope.terms:
                spellings[key, span.label][" ".join(span.text.split())] += 1
        rows = [(c.most_common(1)[0][0], label, c.total()) for (_, label), c in spellings.items()]
        return sorted(rows, key=lambda row: -row[2])


def _located(batch: Batch, hits: Hits) -> Iterator[tuple[int, int, int, int]]:
    """Each hit's position in the batch, its offsets in its document, and its entry."""
    columns: Iterable[Any] = (*batch.locate(hits.starts, hits.ends), hits.entries)
    return zip(*(column.tolist() for column in columns), strict=True)
