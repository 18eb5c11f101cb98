"""The kernels against the textbook's dense matrices, on chains that fill several registers."""

import numpy as np
import pytest
from scipy.special import logsumexp

from nerx.base import kernels
from nerx.base.arrays import bounds_of
from nerx.decoding.states import Kind, States
from nerx.models import viterbi
from nerx.models.chain import Chain
from nerx.models.viterbi import Paths


def chain_of(kinds, rng):
    """With no kinds, it has 19 states and no constraint."""
    if not kinds:
        return Chain.unconstrained(rng.normal(size=(19, 19)))
    states = States([Kind(str(number)) for number in range(kinds)])
    return states.chain(rng.normal(size=(2, len(states), len(states))))


def total(chain, scores, spaced, add_up):
    reached = np.where(chain.opening, scores[0], -np.inf)
    for own, gap in zip(scores[1:], spaced[1:], strict=True):
        reached = add_up(reached[:, None] + chain.links[int(gap)], axis=0) + own
    return add_up(reached[chain.closing], axis=0)


def keeping(scores, path, tokens):
    kept = scores.copy()
    kept[tokens] = -np.inf
    kept[tokens, path[tokens]] = scores[tokens, path[tokens]]
    return kept


@pytest.mark.parametrize("kinds", [0, 1, 7, 8, 17])
@pytest.mark.parametrize("compiled", [False, True])
def test_paths_and_probabilities(kinds, compiled, monkeypatch):
    monkeypatch.setattr(kernels, "SMALL_INPUT", 0)
    if not compiled:
        for name in ("_viterbi", "_probabilities"):
            kernel = getattr(viterbi, name)
            monkeypatch.setattr(viterbi, name, kernel.__wrapped__)
    rng = np.random.default_rng(kinds)
    chain, bounds = chain_of(kinds, rng), bounds_of([1, 9, 2, 14])
    scores = (4 * rng.normal(size=(bounds[-1], len(chain.opening)))).astype(np.float32)
    scores[rng.random(scores.shape) < 0.05] = -np.inf
    spaced, starts = rng.random(len(scores)) < 0.5, np.array([0, 2, 6, 13, 24])
    ends = starts + np.array([1, 3, 1, 4, 2])

    paths = Paths(chain)
    path = paths.best(scores, spaced, bounds)
    found = paths.probabilities(scores, spaced, bounds, path, starts, ends)

    scores = scores.astype(float)
    for own in map(slice, bounds, bounds[1:]):
        chosen = keeping(scores, path, np.r_[own])
        assert total(chain, chosen[own], spaced[own], np.max) == pytest.approx(
            total(chain, scores[own], spaced[own], np.max)
        )
    for start, end, probability in zip(starts, ends, found, strict=True):
        own = slice(*bounds[bounds.searchsorted(start, "right") - 1 :][:2])
        some, every = (
            total(chain, cells[own], spaced[own], logsumexp)
            for cells in (keeping(scores, path, np.arange(start, end)), scores)
        )
        assert probability == pytest.approx(np.exp(some - every), abs=1e-6)


def test_a_path_that_all_scores_are_against_is_still_certain():
    states = States([Kind("A")])
    paths = Paths(states.chain(np.full((2, len(states), len(states)), -500.0)))
    scores = np.where(states.along("A", 400), -10_000, -np.inf).astype(np.float32)
    text = scores, np.ones(400, np.bool_), np.array([0, 400])
    path = paths.best(*text)
    assert [ends.tolist() for ends in states.spans(path)] == [[0], [400]]
    assert paths.probabilities(*text, path, np.array([0]), np.array([400])) == pytest.approx([1])
