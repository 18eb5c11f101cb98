"""What the decoder decided for a batch, and the spans that users get from it."""

from dataclasses import dataclass, field

import numpy as np

from nerx.base.arrays import Floats, Ints
from nerx.decoding.facts import Ban, Contest
from nerx.decoding.search import Search
from nerx.gazetteers.entries import Action
from nerx.gazetteers.hits import Hits
from nerx.text.batch import Batch
from nerx.text.document import Span


@dataclass
class Decision:
    """A batch's spans, as runs of tokens, with what a report needs to explain them."""

    facts: Contest
    firsts: Ints
    ends: Ints
    path: Ints | None = None  # None where facts alone decided
    scores: Floats | None = None
    bounds: Ints | None = None  # of the sentences, joined where a fact spans two
    banned: list[tuple[int, int, str, Ban]] = field(default_factory=list)  # the models' spans


class SpanMaker:
    """Gives a span its probability, and what the hit behind it knows."""

    def __init__(self, search: Search) -> None:
        self.paths, self.lattice = search.paths, search.lattice
        self.entries = entries = self.lattice.entries
        self._source = "+".join(backend.name for backend in self.lattice.backends)
        self._naming = entries.identified | (entries.actions == Action.bonus)
        self._naming &= entries.actions != Action.ban
        self._any_naming = bool(self._naming.any())

    def __call__(self, batch: Batch, decision: Decision) -> list[list[Span]]:
        """The spans of each text."""
        if not len(decision.firsts):
            return [[] for _ in batch.texts]
        spans = self._spans(batch, decision)
        if self._any_naming and decision.path is not None:
            self._credit(batch, decision, spans, self._agreeing(batch, decision, spans), False)
        self._credit(batch, decision, spans, decision.facts.winners, True)
        bounds = decision.firsts.searchsorted(batch.text_bounds).tolist()
        return list(map(spans.__getitem__, map(slice, bounds, bounds[1:])))

    def _spans(self, batch: Batch, decision: Decision) -> list[Span]:
        firsts, ends, path = decision.firsts, decision.ends, decision.path
        _, starts, stops = batch.locate(firsts, ends)
        extents = map(slice, batch.starts[firsts].tolist(), batch.ends[ends - 1].tolist())
        labels, scores = [""] * len(firsts), [None] * len(firsts)
        if path is not None and decision.scores is not None and decision.bounds is not None:
            labels = list(map(self.lattice.states.labels.__getitem__, path[firsts].tolist()))
            if self.lattice.backends:
                arguments = (decision.scores, batch.spaced, decision.bounds, path, firsts, ends)
                scores = self.paths.probabilities(*arguments).round(4).tolist()
        texts, sources = map(batch.text.__getitem__, extents), [self._source] * len(firsts)
        return list(map(Span, starts.tolist(), stops.tolist(), labels, texts, scores, sources))

    def _agreeing(self, batch: Batch, decision: Decision, spans: list[Span]) -> Hits:
        """The hits with the edges and label of a span, the strongest last."""
        hits = batch.hits[self._naming[batch.hits.entries]]
        at = np.minimum(decision.firsts.searchsorted(hits.starts), len(spans) - 1)
        same = (decision.firsts[at] == hits.starts) & (decision.ends[at] == hits.ends)
        pairs = zip(at[same].tolist(), hits.entries[same].tolist(), strict=True)
        same[same] = [spans[span].label == self.entries[entry].label for span, entry in pairs]
        return hits[same].ranked(self.entries)[np.arange(same.sum())[::-1]]

    def _credit(
        self, batch: Batch, decision: Decision, spans: list[Span], hits: Hits, facts: bool
    ) -> None:
        """A fact is its span's source, and so is a hit with a label that no model knows."""
        if not len(hits):
            return
        own = map(spans.__getitem__, decision.firsts.searchsorted(hits.starts).tolist())
        alone = (facts | ~self.lattice.modelled_entries[hits.entries]).tolist()
        for span, (first, end, index), is_source in zip(own, hits.rows(), alone, strict=True):
            entry = self.entries[index]
            span.identifier = entry.identifier or span.identifier
            if is_source:
                span.label, span.score, span.source = entry.label, None, entry.source
            if entry.captures and (captures := entry.captures(batch, first, end)):
                span.fields["captures"] = captures
