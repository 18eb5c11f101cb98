"""What the decoder chose for a batch, and what stood against any other span."""

from functools import cached_property

import numpy as np

from nerx.base.arrays import Ints
from nerx.decoding.constraints import Constraint
from nerx.decoding.facts import Bans
from nerx.decoding.states import Kind
from nerx.gazetteers.entries import Action, Entry
from nerx.graph.tagger import Tagger
from nerx.models.tags import TokenSpan
from nerx.text.batch import Batch
from nerx.workbench.wording import cite, place


class Choices:
    """Spans here are runs of a batch's tokens."""

    def __init__(self, tagger: Tagger, batch: Batch) -> None:
        self.batch, self.entries = batch, tagger.entries
        self.lattice, self.search = tagger.decoder.lattice, tagger.decoder.search
        self.decision = decision = tagger.decoder.decide(batch)
        self.model = "+".join(backend.name for backend in self.lattice.backends)
        self.facts = {(a, b): self.entries[e] for a, b, e in decision.facts.winners.rows()}
        self.spans: list[TokenSpan] = [
            (first, end, self._label(first, end))
            for first, end in zip(decision.firsts.tolist(), decision.ends.tolist(), strict=True)
        ]
        self.chosen = set(self.spans)
        bans = batch.hits[self.entries.actions[batch.hits.entries] == Action.ban]
        self.bans = Bans(bans, self.entries)

    def over(self, first: int, end: int) -> list[TokenSpan]:
        """The chosen spans that share a token with this run."""
        firsts, ends = self.decision.firsts, self.decision.ends
        return self.spans[ends.searchsorted(first, "right") : firsts.searchsorted(end)]

    def banned_in(self, first: int, end: int) -> list[TokenSpan]:
        """The spans that the scores gave over this run, until a ban removed them."""
        return [span[:3] for span in self.decision.banned if span[0] < end and first < span[1]]

    def extent(self, first: int, end: int) -> str:
        """A run's offsets in its document."""
        batch = self.batch
        shift = batch.piece(int(batch.text_bounds.searchsorted(first, "right")) - 1).shift
        return f"{batch.starts[first] + shift}-{batch.ends[end - 1] + shift}"

    def name(self, first: int, end: int, entry: Entry) -> str:
        return f"{entry.label} {self.extent(first, end)} ({cite(entry)})"

    def obstacle(self, span: TokenSpan) -> str | None:
        """The ban on a span, or the hard constraint that it breaks among those that were chosen."""
        if self.bans and (ban := self.bans.against(*span)):
            return f"banned by {cite(ban.entry)}"
        hard = [constraint for constraint in self._broken_by(span) if constraint.penalty is None]
        return f"forbidden by {_named(hard[0])}" if hard else None

    def objection(self, span: TokenSpan) -> str:
        """Why the scores went against a span that nothing forbids."""
        others = ", ".join(f"{k} {self.extent(a, b)}" for a, b, k in self.over(*span[:2]))
        bounds = self.decision.bounds
        if bounds is not None and bounds[bounds.searchsorted(span[0], "right")] < span[1]:
            return "a sentence ends inside it, and only a fact can span two"
        costs = [f"{_named(c)} costs it {c.penalty:g}" for c in self._broken_by(span) if c.penalty]
        if self.model:
            found = f"prefers {others}" if others else "finds no entity here"
            return "; ".join([f"the model ({self.model}) {found}", *costs])
        return "; ".join(costs) or (f"{others} scores higher" if others else "it has no bonus")

    def states_for(self, span: TokenSpan) -> Ints | None:
        """The decoder's states along a span, if it has such states."""
        (first, end, label), states = span, self.lattice.states
        if label not in states.labels:
            return None
        order = self.lattice.orders.get(label)
        kind = Kind(label, order.levels[self._levels[label][first]] if order else None)
        same = np.array([other == kind for other in states.kinds])
        return np.array([(mask & same).argmax() for mask in states.along(label, end - first)])

    def _label(self, first: int, end: int) -> str:
        if (fact := self.facts.get((first, end))) or self.decision.path is None:
            return fact.label if fact else ""
        return str(self.lattice.states.labels[self.decision.path[first]])

    @cached_property
    def _levels(self) -> dict[str, Ints]:
        return {label: o.token_levels(self.batch) for label, o in self.lattice.orders.items()}

    def _broken_by(self, span: TokenSpan) -> list[Constraint]:
        """The constraints that its sentence breaks with this span and not without it."""
        path, bounds, (first, end, _) = self.decision.path, self.decision.bounds, span
        if path is None or bounds is None or not self.lattice.constraints:
            return []
        if (states := self.states_for(span)) is None:
            return []
        at = bounds.searchsorted(first, "right")
        if bounds[at] < end:
            return []
        sentence, outside = slice(bounds[at - 1], bounds[at]), self.lattice.states.outside
        trial, bounds = np.empty_like(path), bounds[at - 1 : at + 1]  # only this sentence is read
        trial[sentence] = path[sentence]
        for other_first, other_end, _ in self.over(first, end):
            trial[other_first:other_end] = outside
        known = list(self.search.breaches(self.batch, trial, bounds))
        trial[first:end] = states
        breaches = self.search.breaches(self.batch, trial, bounds)
        new = {c.name: c for c, at in breaches if not any(c is k and at == t for k, t in known)}
        return list(new.values())


def _named(constraint: Constraint) -> str:
    return f"constraint '{constraint.name}' ({place(constraint.origin)})"
