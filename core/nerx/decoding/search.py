"""The best path under all constraints: by Viterbi, or where that falls short by integer program."""

from collections.abc import Iterator

import numpy as np

from nerx.base.arrays import Floats, Ints
from nerx.decoding.constraints import (
    Constraint,
    Labelling,
    Mention,
    NeighbourConstraint,
    SentenceConstraint,
)
from nerx.decoding.ilp import Limit, solve
from nerx.decoding.lattice import Lattice
from nerx.models.viterbi import Paths
from nerx.text.batch import Batch


class Search:
    def __init__(self, lattice: Lattice, always_ilp: bool) -> None:
        self.lattice, self.states, self.always_ilp = lattice, lattice.states, always_ilp
        self.paths = Paths(lattice.chain)
        self._on_neighbours = [c for c in lattice.constraints if isinstance(c, NeighbourConstraint)]
        self.non_local = [c for c in lattice.constraints if isinstance(c, SentenceConstraint)]

    def best(self, batch: Batch, scores: Floats, bounds: Ints) -> Ints:
        if self.always_ilp:
            path = np.empty(len(batch), np.int64)
            for sentence in map(slice, bounds, bounds[1:]):
                path[sentence] = solve(self.lattice.chain, scores[sentence], batch.spaced[sentence])
        else:
            path = self.paths.best(scores, batch.spaced, bounds)
        for sentence in self._with_spans(path, bounds):
            limits: dict[tuple[str, bytes], tuple[Limit, float]] = {}
            while new := {
                key: (limit, constraint.cost)
                for constraint, limit in self._broken(batch, path, sentence)
                if (key := (constraint.name, limit.cells.tobytes())) not in limits
            }:
                limits |= new
                path[sentence] = solve(
                    self.lattice.chain, scores[sentence], batch.spaced[sentence], [*limits.values()]
                )
        return path

    def breaches(
        self, batch: Batch, path: Ints, bounds: Ints
    ) -> Iterator[tuple[Constraint, slice]]:
        """Each constraint that a path breaks within these sentences, with the tokens concerned."""
        states, within = self.states, slice(bounds[0], bounds[-1])
        firsts, ends = states.spans(path[within])
        joints = ends[:-1][ends[:-1] == firsts[1:]] + within.start
        joints = joints[bounds[bounds.searchsorted(joints)] != joints].tolist()
        for rule in self._on_neighbours:
            for token in joints:
                before, after = states.kinds[path[token - 1]], states.kinds[path[token]]
                if rule.forbids(before, after, bool(batch.spaced[token])):
                    yield rule, slice(token - 1, token + 1)
        for constraint, tokens, forbidden in self.lattice.forbidden(batch):
            broken = (tokens[within] & forbidden[path[within]]).nonzero()[0] + within.start
            for token in broken.tolist():
                yield constraint, slice(token, token + 1)
        for sentence in self._with_spans(path, bounds):
            for constraint, _ in self._broken(batch, path, sentence):
                yield constraint, sentence

    def _with_spans(self, path: Ints, bounds: Ints) -> Iterator[slice]:
        if self.non_local:
            firsts = self.states.spans(path[bounds[0] : bounds[-1]])[0] + bounds[0]
            after = np.unique(bounds.searchsorted(firsts, "right"))
            yield from map(slice, bounds[after - 1].tolist(), bounds[after].tolist())

    def _broken(
        self, batch: Batch, path: Ints, sentence: slice
    ) -> Iterator[tuple[Constraint, Limit]]:
        states, types, norms = path[sentence], batch.types[sentence].tolist(), batch.lexicon.norms
        firsts, ends = self.states.spans(states)
        mentions = [
            Mention(
                first,
                end,
                self.states.labels[states[first]],
                " ".join(norms[t] for t in types[first:end]),
            )
            for first, end in zip(firsts.tolist(), ends.tolist(), strict=True)
        ]
        labelling = Labelling(len(types), mentions, self.states)
        for constraint in self.non_local:
            for limit in constraint.broken(labelling):
                yield constraint, limit
