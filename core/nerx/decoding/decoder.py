"""The node that decides: models score, rules constrain, and this gives the spans."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

import numpy as np

from nerx.base.arrays import Floats, Ints, ranges
from nerx.base.errors import log
from nerx.decoding.constraints import Constraint
from nerx.decoding.decision import Decision, SpanMaker
from nerx.decoding.facts import Ban, Bans, hold_contest
from nerx.decoding.lattice import Lattice
from nerx.decoding.search import Search
from nerx.gazetteers.entries import ANY_LABEL, Action
from nerx.gazetteers.hits import NO_HITS, Hits
from nerx.models.backend import Backend
from nerx.text.batch import Batch
from nerx.text.nodes import Node, Setup

_MOST_WARNINGS = 50


@dataclass
class Decoder(Node):
    """Finds the best legal labelling, and each span's probability under the local constraints."""

    method: Literal["viterbi", "ilp"] = "viterbi"

    def needs(self) -> Iterable[str]:
        return ("words", "sentences", "scores", "hits", "constraints")

    def gives(self) -> Iterable[str]:
        return ("spans",)

    def prepare(self, setup: Setup) -> None:
        self.entries = entries = setup.entries
        backends, constraints = setup.find(Backend), setup.find(Constraint)
        self.lattice = Lattice(backends, constraints, entries)
        self.search = Search(self.lattice, self.method == "ilp")
        self.labels = sorted(
            {*self.lattice.model_labels, *entries.labels_of(Action.bonus, Action.fact)}
        )
        self._spans = SpanMaker(self.search)
        self._actions = set(entries.actions.tolist())
        self._facts_decide = not backends and not constraints and Action.bonus not in self._actions
        self._hard = any(constraint.penalty is None for constraint in constraints)
        self._warned: set[str] = set()

    def run(self, batch: Batch) -> None:
        if len(batch):
            batch.spans = self._spans(batch, self.decide(batch))
        else:
            batch.spans = [[] for _ in batch.texts]

    def decide(self, batch: Batch) -> Decision:
        bans = Bans(self._hits(batch, Action.ban), self.entries)
        contest = hold_contest(self._hits(batch, Action.fact), bans, self.entries, len(batch))
        for first, end, loser, winner in contest.contradictions(self.entries):
            self._warn(batch, first, end, f"{winner} contradicts {loser}", "The former is kept")
        facts = contest.winners
        if self._facts_decide:
            return Decision(contest, facts.starts, facts.ends)

        scores = self.lattice.score(batch, self._bonuses(batch, bans), facts)
        bounds = _sentences_around(batch, facts)
        banned: list[tuple[int, int, str, Ban]] = []
        while True:
            path = self.search.best(batch, scores, bounds)
            firsts, ends = self.lattice.states.spans(path)
            decision = Decision(contest, firsts, ends, path, scores, bounds, banned)
            if not bans or not self._enforce(bans, decision, path, scores):
                break
        if self._hard and len(facts):
            self._warn_of_breaches(batch, facts, path, bounds)
        return decision

    def _hits(self, batch: Batch, action: Action) -> Hits:
        if action not in self._actions:
            return NO_HITS
        return batch.hits[self.entries.actions[batch.hits.entries] == action]

    def _bonuses(self, batch: Batch, bans: Bans) -> Hits:
        """No model can choose among hits with labels new to it, so those compete as facts do."""
        hits = self._hits(batch, Action.bonus)
        if not len(hits):
            return hits
        modelled = self.lattice.modelled_entries[hits.entries]
        others = hold_contest(hits[~modelled], bans, self.entries, len(batch)).winners
        return Hits.join([hits[modelled], others])

    def _enforce(self, bans: Bans, decision: Decision, path: Ints, scores: Floats) -> bool:
        """Close the states of each banned span under its ban. Returns whether there was any."""
        states, facts, known = self.lattice.states, decision.facts.winners, len(decision.banned)
        free = np.ones(len(path), np.bool_)
        free[ranges(facts.starts, facts.ends - facts.starts)] = False
        near = bans.overlap(decision.firsts, decision.ends)
        for first, end in zip(
            decision.firsts[near].tolist(), decision.ends[near].tolist(), strict=True
        ):
            label = states.labels[path[first]]
            if free[first] and (ban := bans.against(first, end, label)):
                closed = states.where(None if ban.entry.label == ANY_LABEL else [label])
                tokens = slice(ban.first, ban.end)
                scores[tokens][np.ix_(free[tokens], closed)] = -np.inf
                decision.banned.append((first, end, label, ban))
        return len(decision.banned) > known

    def _warn_of_breaches(self, batch: Batch, facts: Hits, path: Ints, bounds: Ints) -> None:
        for constraint, tokens in self.search.breaches(batch, path, bounds):
            if constraint.penalty is None:
                culprits = facts[(facts.starts < tokens.stop) & (facts.ends > tokens.start)]
                names = " and ".join(dict.fromkeys(str(self.entries[e]) for e in culprits.entries))
                if names:
                    conflict = f"{constraint} contradicts {names}"
                    self._warn(
                        batch, culprits.starts[0], culprits.ends[-1], conflict, "Facts are kept"
                    )

    def _warn(self, batch: Batch, first: int, end: int, conflict: str, outcome: str) -> None:
        if conflict not in self._warned and len(self._warned) < _MOST_WARNINGS:
            self._warned.add(conflict)
            remedy = "To choose, set a priority, or soften or remove one."
            log.warning(
                "In %r, %s. %s. %s", batch.mention(first, end)[:80], conflict, outcome, remedy
            )


def _sentences_around(batch: Batch, facts: Hits) -> Ints:
    """A fact such as "St. Louis" overrules a sentence break inside it."""
    bounds = batch.sentence_bounds
    if not len(facts):
        return bounds
    latest = facts.starts.searchsorted(bounds) - 1
    return bounds[(latest < 0) | (facts.ends[latest] <= bounds)]
