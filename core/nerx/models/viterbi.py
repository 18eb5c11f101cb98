"""The best path through a batch's scores, and the probability of any stretch of a path."""

import numpy as np

from nerx.base.arrays import Array, Bools, Floats, Ints
from nerx.base.kernels import kernel
from nerx.base.lanes import LANES, filled, larger, load, store
from nerx.models.chain import Chain, Steps
from nerx.models.marginals import exponentiate, odds_of, sweep


class Paths:
    """Dynamic programming on one chain. `scores` has a row per token and a column per state."""

    def __init__(self, chain: Chain) -> None:
        odds = odds_of(chain.links)
        self._links = chain.steps(chain.links)
        self._odds = chain.steps(odds), chain.steps(odds, backward=True)
        self._edge_odds = np.array([chain.opening, chain.closing], np.float64)
        self._edge_scores = np.where(self._edge_odds, 0, -np.inf)
        self._earliest = np.isfinite(chain.links).any(axis=0).argmax(axis=0)

    def best(self, scores: Floats, spaced: Bools, bounds: Ints) -> Ints:
        text = self._widened(scores), spaced.view(np.uint8), bounds
        return _viterbi(*text, self._links, self._edge_scores, self._earliest)

    def probabilities(
        self, scores: Floats, spaced: Bools, bounds: Ints, path: Ints, starts: Ints, ends: Ints
    ) -> Floats:
        """How likely `path[start:end]` is, for stretches in order that stay inside a sentence."""
        text = self._widened(scores), spaced.view(np.uint8), bounds
        return _probabilities(*text, *self._odds, self._edge_odds, path, starts, ends)

    def _widened(self, scores: Floats) -> Floats:
        if scores.shape[1] == len(self._earliest):
            return np.ascontiguousarray(scores, np.float32)
        wide = np.full((len(scores), len(self._earliest)), -np.inf, np.float32)
        wide[:, : scores.shape[1]] = scores
        return wide


@kernel
def _viterbi(
    scores: Floats, spaced: Array, bounds: Ints, steps: Steps, edges: Floats, earliest: Ints
) -> Ints:
    links, sources, _, runs, within = steps
    width, run = scores.shape[1], within.shape[3]
    path = np.empty(len(scores), np.int64)
    shape = ((bounds[1:] - bounds[:-1]).max() if len(scores) else 0, width)
    reached, best = np.empty(shape), np.empty(shape)  # without and with the token's own score
    for sentence in range(len(bounds) - 1):
        first, last = bounds[sentence], bounds[sentence + 1] - bounds[sentence] - 1
        for token in range(last + 1):
            gap = spaced[first + token]
            for at in range(0, run if token else 0, LANES):
                one = other = filled(-np.inf)
                for before in sources.view(np.uint64):
                    so_far = best[token - 1, before]
                    if so_far > -np.inf:  # few are, where a list has many labels
                        one = larger(one, load(links, (gap, before, at)) + so_far)
                        other = larger(other, load(links, (gap, before, run + at)) + so_far)
                store(reached, (token, at), one)
                store(reached, (token, run + at), other)
                for to in range(runs.shape[1]):
                    one, other = load(within, (gap, to, 0, at)), load(within, (gap, to, 1, at))
                    one = one + load(best, (token - 1, runs[0, 0] + at))
                    other = other + load(best, (token - 1, runs[0, 1] + at))
                    store(reached, (token, runs[1, to] + at), larger(one, other))
            for at in range(0, width, LANES):
                way = load(reached, (token, at)) if token else load(edges, (0, at))
                store(best, (token, at), way + load(scores, (first + token, at)))

        # To find again where each score came from is quicker than to have noted it.
        path[first + last] = state = (best[last] + edges[1]).argmax()
        for token in range(last, 0, -1):
            gap, before = spaced[first + token], earliest[state]
            while best[token - 1, before] + links[gap, before, state] < reached[token, state]:
                before += 1
            path[first + token - 1] = state = before
    return path


@kernel
def _probabilities(
    scores: Floats,
    spaced: Array,
    bounds: Ints,
    onward: Steps,
    back: Steps,
    edges: Floats,
    path: Ints,
    starts: Ints,
    ends: Ints,
) -> Floats:
    result = np.empty(len(starts))
    shape = ((bounds[1:] - bounds[:-1]).max(), scores.shape[1])
    emitted, forward, backward = np.empty(shape), np.empty(shape), np.empty(shape)
    scales = np.empty((2, shape[0]))
    sentence, first, end = 0, 0, 0
    for span in range(len(starts)):
        if starts[span] >= end:  # sentences without a span are skipped
            while bounds[sentence + 1] <= starts[span]:
                sentence += 1
            first, end = bounds[sentence], bounds[sentence + 1]
            exponentiate(scores[first:end], emitted)
            gaps, latest = spaced[first:end], ends[np.searchsorted(starts, end) - 1] - 1 - first
            final, soonest = end - 1 - first, ends[span] - 1 - first
            sweep(emitted, gaps, onward, edges[0], 0, latest, forward, scales[0])
            sweep(emitted, gaps, back, edges[1], final, soonest, backward, scales[1])
        start, last = starts[span] - first, ends[span] - 1 - first
        state = path[first + start]
        mass = forward[start, state] * emitted[start, state]
        for token in range(start + 1, last + 1):
            before, state = state, path[first + token]
            link = onward.links[spaced[first + token], before, state]
            mass *= link * scales[0, token] * emitted[token, state]
        everything = 0.0
        for other in range(shape[1]):
            everything += forward[last, other] * emitted[last, other] * backward[last, other]
        result[span] = mass * backward[last, state] / everything
    return result
