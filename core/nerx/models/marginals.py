"""The forward-backward algorithm on one sentence, for the kernels of tagging and of training."""

import numpy as np

from nerx.base.arrays import Array, Floats
from nerx.base.kernels import inner
from nerx.base.lanes import LANES, filled, larger, largest, load, store, total
from nerx.models.chain import Steps

# Below this, a finite score counts as this. Else a forced path could underflow to nothing.
_LOWEST = -200.0
_SQUARINGS = 10


def odds_of(links: Floats) -> Floats:
    return np.exp(np.maximum(links, _LOWEST)) * np.isfinite(links)


@inner
def exponentiate(scores: Floats, emitted: Floats) -> None:
    """Each token's odds against its best state. Unlike `exp`, a series runs on vector registers."""
    for token in range(len(scores)):
        tops = filled(-np.inf)
        for at in range(0, scores.shape[1], LANES):
            tops = larger(tops, load(scores, (token, at)))
        shift = filled(-largest(tops))
        for at in range(0, scores.shape[1], LANES):
            store(emitted, (token, at), shift + load(scores, (token, at)))
    for token in range(len(scores)):
        for at in range(0, scores.shape[1], LANES):
            behind = load(emitted, (token, at))
            x = larger(behind, _LOWEST) * 0.5**_SQUARINGS
            power = (((x * (1 / 24) + 1 / 6) * x + 1 / 2) * x + 1.0) * x + 1.0
            for _ in range(_SQUARINGS):
                power = power * power
            possible = larger(behind * 1e-30 + 1.0, 0.0)  # 0 for minus infinity, else 1
            store(emitted, (token, at), power * possible)


@inner
def sweep(
    emitted: Floats,
    spaced: Array,
    steps: Steps,
    edge: Floats,
    start: int,
    stop: int,
    reached: Floats,
    scales: Floats,
) -> None:
    """The odds of all ways from token `start` to each state of the tokens up to `stop`.

    A row leaves out its own token's odds, and has been multiplied by that token's `scales`.
    """
    links, sources, first, runs, within = steps
    width, run = emitted.shape[1], within.shape[3]
    step, masses = 1 if stop > start else -1, np.empty(width)
    for at in range(0, width, LANES):
        store(reached, (start, at), load(edge, (at,)))
    for token in range(start + step, stop + step, step):
        gap, sums = spaced[max(token, token - step)], filled(0.0)
        for at in range(0, width, LANES):
            mass = load(reached, (token - step, at)) * load(emitted, (token - step, at))
            store(masses, (at,), mass)
            sums = sums + mass
        scales[token] = scale = 1.0 / total(sums)
        for at in range(0, run, LANES):
            one = other = filled(0.0)
            for source in sources.view(np.uint64):
                odds = masses[source]
                if odds:
                    one = one + load(links, (gap, source, first + at)) * odds
                    other = other + load(links, (gap, source, first + run + at)) * odds
            store(reached, (token, first + at), one * scale)
            store(reached, (token, first + run + at), other * scale)
            for to in range(runs.shape[1]):
                one = load(masses, (runs[0, 0] + at,)) * load(within, (gap, to, 0, at))
                other = load(masses, (runs[0, 1] + at,)) * load(within, (gap, to, 1, at))
                store(reached, (token, runs[1, to] + at), (one + other) * scale)
