"""Which states may follow which, laid out so that kernels can take eight states at a time."""

from typing import NamedTuple

import numpy as np

from nerx.base.arrays import Bools, Floats, Ints
from nerx.base.lanes import LANES, padded


class Chain(NamedTuple):
    """Any opening state may follow any closing one. Each group lies in two runs of `run` states.

    Either all states open and close, or there are four runs: B, S (with O), E and I. A state in B
    or I is then followed by the E or the I at the same place in its run.
    """

    # [whether a real space parts the tokens, state before, state after]; minus infinity if illegal
    links: Floats
    opening: Bools
    closing: Bools
    run: int

    @classmethod
    def unconstrained(cls, transitions: Floats) -> "Chain":
        count = len(transitions)
        width = padded(count, 2 * LANES)
        links, real = np.full((2, width, width), -np.inf), np.arange(width) < count
        links[:, :count, :count] = transitions
        return cls(links, real, real, width // 2)

    def steps(self, links: Floats, *, backward: bool = False) -> "Steps":
        """`links` are the chain's own, or their odds."""
        begin, end, inside = 0, 2 * self.run, 3 * self.run
        sources, first = self.closing, 0
        if backward:
            links, sources, begin, end = links.swapaxes(1, 2), self.opening, end, begin
            first = int(self.closing.argmax())
        runs = np.array([[begin, inside], [end, inside]])[:, : 2 * (inside < len(sources))]
        places = runs[..., None] + np.arange(self.run)
        within = links[:, places[0, None], places[1, :, None]].copy()
        return Steps(links.copy(), sources.nonzero()[0], first, runs.copy(), within)


class Steps(NamedTuple):
    """From one token's states to those of the next, or of the one before."""

    links: Floats  # [real space, from, to]
    sources: Ints  # each of these states leads to the two runs from `first` on
    first: int
    runs: Ints  # inside a span: where the two runs start that lead on, and the two they lead to
    within: Floats  # [real space, run led to, run that leads, place in the runs]
