"""The best path through a batch's scores, and the probability of any stretch of a path."""

from typing import NamedTuple

import numpy as np

from nerx.base.arrays import Array, Bools, Floats, Ints
from nerx.base.kernels import inner, kernel

# Below this, a finite score counts as this. Else a forced path could underflow to nothing.
_LOWEST = -300.0


class Chain(NamedTuple):
    """All that the kernels know of the states: which may follow which, and with what score."""

    links: Floats  # [whether a real space parts the tokens, state before, state after]
    successors: Ints  # [state] -> first and end of its range; one range for all closing states
    opening: Bools
    closing: Bools

    @classmethod
    def unconstrained(cls, transitions: Floats) -> "Chain":
        count = len(transitions)
        every = np.ones(count, np.bool_)
        return cls(np.stack([transitions] * 2), np.tile([0, count], (count, 1)), every, every)


class Paths:
    """Dynamic programming on one chain. `scores` has a row per token and a column per state."""

    def __init__(self, chain: Chain) -> None:
        self.chain = chain
        to_opening = chain.links[:, :, chain.opening]
        self._extremes = np.stack([to_opening.min(axis=2), to_opening.max(axis=2)])
        self._odds = np.exp(np.maximum(chain.links, _LOWEST))
        self._ranges = chain.successors.astype(np.uint32)

    def best(self, scores: Floats, spaced: Bools, bounds: Ints) -> Ints:
        links, _, opening, closing = self.chain
        return _viterbi(
            scores,
            spaced.view(np.uint8),
            bounds,
            links,
            self._ranges,
            opening,
            closing,
            self._extremes,
        )

    def probabilities(
        self, scores: Floats, spaced: Bools, bounds: Ints, path: Ints, starts: Ints, ends: Ints
    ) -> Floats:
        """How likely `path[start:end]` is, for stretches in order that stay inside a sentence."""
        _, _, opening, closing = self.chain
        return _probabilities(
            scores,
            spaced.view(np.uint8),
            bounds,
            self._odds,
            self._ranges,
            opening,
            closing,
            path,
            starts,
            ends,
        )


@kernel
def _viterbi(
    scores: Floats,
    spaced: Array,
    bounds: Ints,
    links: Floats,
    ranges: Array,
    opening: Bools,
    closing: Bools,
    extremes: Floats,
) -> Ints:
    count = scores.shape[1]
    path = np.empty(len(scores), np.int64)
    back = np.zeros((len(scores), count), np.int16)
    best, reached = np.empty(count), np.empty(count)
    for sentence in range(len(bounds) - 1):
        for state in range(count):
            reached[state] = 0.0 if opening[state] else -np.inf
        leader = 0
        for token in range(bounds[sentence], bounds[sentence + 1]):
            if token > bounds[sentence]:
                gap = spaced[token]
                # A closing state that trails the leader on every link can be left out.
                bar = best[leader] + extremes[0, gap, leader] if closing[leader] else -np.inf
                for before in range(count):
                    so_far = best[before]
                    if so_far == -np.inf or (
                        closing[before] and so_far + extremes[1, gap, before] < bar
                    ):
                        continue
                    for state in range(ranges[before, 0], ranges[before, 1]):
                        score = so_far + links[gap, before, state]
                        if score > reached[state]:
                            reached[state], back[token, state] = score, before
            leader, lead = 0, -np.inf
            for state in range(count):
                best[state] = reached[state] + scores[token, state]
                reached[state] = -np.inf
                if closing[state] and best[state] > lead:
                    leader, lead = state, best[state]
        for token in range(bounds[sentence + 1] - 1, bounds[sentence] - 1, -1):
            path[token] = leader
            leader = back[token, leader]
    return path


@kernel
def _probabilities(
    scores: Floats,
    spaced: Array,
    bounds: Ints,
    odds: Floats,
    ranges: Array,
    opening: Bools,
    closing: Bools,
    path: Ints,
    starts: Ints,
    ends: Ints,
) -> Floats:
    result = np.empty(len(starts))
    shape = ((bounds[1:] - bounds[:-1]).max(), scores.shape[1])
    emitted, forward, backward = np.empty(shape), np.empty(shape), np.empty(shape)
    sentence, first, end, total = 0, 0, 0, 1.0
    for span in range(len(starts)):
        if starts[span] >= end:  # sentences without a span are skipped
            while bounds[sentence + 1] <= starts[span]:
                sentence += 1
            first, end = bounds[sentence], bounds[sentence + 1]
            _exponentiate(scores[first:end], emitted)
            _forward(spaced[first:end], odds, ranges, opening, emitted, forward)
            skip = ends[span] - 1 - first
            _backward(
                spaced[first + skip : end], odds, ranges, closing, emitted[skip:], backward[skip:]
            )
            total = (forward[end - first - 1] * backward[end - first - 1]).sum()
        mass = forward[starts[span] - first, path[starts[span]]]
        for token in range(starts[span] + 1, ends[span]):
            mass *= (
                odds[spaced[token], path[token - 1], path[token]]
                * emitted[token - first, path[token]]
            )
        result[span] = mass * backward[ends[span] - 1 - first, path[ends[span] - 1]] / total
    return result


@inner
def _exponentiate(scores: Floats, emitted: Floats) -> None:
    """Each token's odds against its best state. Unlike `exp`, a series runs on vector registers."""
    for token in range(len(scores)):
        top = scores[token, 0]
        for state in range(scores.shape[1]):
            top = scores[token, state] if scores[token, state] > top else top
        for state in range(scores.shape[1]):
            emitted[token, state] = scores[token, state] - top
    cells = emitted[: len(scores)].reshape(-1)
    for cell in range(len(cells)):
        x = (cells[cell] if cells[cell] > _LOWEST else _LOWEST) / 4096
        power = (1 + x * (1 + x * (1 / 2 + x * (1 / 6 + x * (1 / 24))))) ** 4096
        cells[cell] = 0.0 if cells[cell] == -np.inf else power


@inner
def _forward(
    spaced: Array, odds: Floats, ranges: Array, opening: Bools, emitted: Floats, forward: Floats
) -> None:
    """Fills `forward`, and scales `emitted` so that each row of `forward` sums to 1."""
    count = len(opening)
    for token in range(len(spaced)):
        for state in range(count):
            forward[token, state] = 1.0 if token == 0 and opening[state] else 0.0
        if token:
            gap = spaced[token]
            for before in range(count):
                mass = forward[token - 1, before]
                if mass:
                    for state in range(ranges[before, 0], ranges[before, 1]):
                        forward[token, state] += mass * odds[gap, before, state]
        total = 0.0
        for state in range(count):
            total += forward[token, state] * emitted[token, state]
        scale = 1.0 / total
        for state in range(count):
            emitted[token, state] *= scale
            forward[token, state] *= emitted[token, state]


@inner
def _backward(
    spaced: Array, odds: Floats, ranges: Array, closing: Bools, emitted: Floats, backward: Floats
) -> None:
    count = len(closing)
    ahead = np.empty(count)
    for state in range(count):
        backward[len(spaced) - 1, state] = 1.0 if closing[state] else 0.0
    for token in range(len(spaced) - 1, 0, -1):
        gap = spaced[token]
        for state in range(count):
            ahead[state] = emitted[token, state] * backward[token, state]
        for before in range(count):
            mass = 0.0
            if emitted[token - 1, before]:
                for state in range(ranges[before, 0], ranges[before, 1]):
                    mass += odds[gap, before, state] * ahead[state]
            backward[token - 1, before] = mass
