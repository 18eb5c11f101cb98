"""A small network that scores a mention's candidates against "none of them", which scores 0."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from nerx.base.arrays import Array, Floats, Ints
from nerx.base.kernels import kernel
from nerx.base.lanes import LANES, filled, larger, load, total

VALUES = 256  # that one column of evidence can have
_HIDDEN = 24
_STEPS, _RATE, _DROPOUT = 120, 0.02, 0.3
_SIGNS = (1 - 2 * (np.arange(_HIDDEN) % 2)).astype(np.float32)
_FLOORS = np.array([-np.inf, *[0] * (_HIDDEN - 1)], np.float32)
_DISTANCES = np.array([1, 2, 3, 4, 6, 9, 14, 24, 48])

Evidence = Mapping[str, Array]  # by name: a whole number below VALUES for each candidate


class Examples(NamedTuple):
    """The candidates of one document."""

    evidence: Evidence
    mentions: Ints  # whose candidate each is
    right: list[bool]


@dataclass
class Ranker:
    """Value `v` in column `c` adds `table[c, v]` to the hidden layer.

    The first unit is linear and the others are rectified. Their signs in the score alternate.
    A ranker that had nothing to learn from has no columns, and scores 0.
    """

    table: Floats

    def score(self, evidence: Evidence) -> Floats:
        values = np.array([*evidence.values()], np.uint8)
        if not len(self.table):
            return np.zeros(values.shape[1], np.float32)
        return _scores(values.T, self.table.reshape(len(values), VALUES, _HIDDEN), _FLOORS, _SIGNS)

    @classmethod
    def fit(cls, examples: Sequence[Examples], penalty: float) -> "Ranker":
        """Maximise the probability of a mention's right candidates, or of none if it has none."""
        from scipy.sparse import csr_array

        if not (examples := [some for some in examples if len(some.right)]):
            return cls(np.zeros((0, VALUES, _HIDDEN), np.float32))
        evidence = np.concatenate([np.array([*some.evidence.values()]).T for some in examples])
        right = np.concatenate([some.right for some in examples])
        apart = [some.mentions * len(examples) + number for number, some in enumerate(examples)]
        groups = np.unique(np.concatenate(apart), return_inverse=True)[1]
        unlinked = np.bincount(groups, right) == 0
        count, width = evidence.shape
        used, cells = np.unique(evidence + VALUES * np.arange(width), return_inverse=True)
        rows = np.arange(0, count * width + 1, width)
        inputs = csr_array((np.ones(count * width, np.float32), cells.ravel(), rows))

        random = np.random.default_rng(0)
        weights = random.normal(0, 0.03, (len(used), _HIDDEN)).astype(np.float32)
        mean, spread = np.zeros_like(weights), np.zeros_like(weights)
        for step in range(1, _STEPS + 1):  # of Adam
            hidden = inputs @ weights
            kept = random.random(hidden.shape, np.float32) > _DROPOUT
            gates = ((hidden > 0) & kept) * (_SIGNS / np.float32(1 - _DROPOUT))
            gates[:, 0] = 1
            odds = np.exp(np.einsum("ij,ij->i", hidden, gates).clip(-30, 30).astype(np.float64))
            wanted = odds * right
            errors = odds / (np.bincount(groups, odds) + 1)[groups]
            errors -= wanted / (np.bincount(groups, wanted) + unlinked)[groups]
            gradient = inputs.T @ (gates * errors[:, None].astype(np.float32)) + penalty * weights
            mean += 0.1 * (gradient - mean)
            spread += 0.01 * (gradient**2 - spread)
            rate = _RATE * (1 - step / (_STEPS + 1)) * (1 - 0.99**step) ** 0.5 / (1 - 0.9**step)
            weights -= rate * mean / (np.sqrt(spread) + 1e-8)
        table = np.zeros((width * VALUES, _HIDDEN), np.float32)
        table[used] = weights
        return cls(table.reshape(width, VALUES, _HIDDEN))


@kernel
def _scores(values: Array, table: Floats, floors: Floats, signs: Floats) -> Floats:
    scores = np.zeros(len(values), np.float32)
    for row in range(len(values)):
        for at in range(0, _HIDDEN, LANES):
            hidden = filled(np.float32(0))
            for column in range(len(table)):
                hidden = hidden + load(table, (column, values[row, column], at))
            scores[row] += total(larger(hidden, load(floors, (at,))) * load(signs, (at,)))
    return scores


def distance(one: Ints, other: Ints) -> Ints:
    """In ten steps, which grow."""
    return np.asarray(_DISTANCES.searchsorted(np.abs(one - other), "right"))


def capped(counts: Ints, most: int = 3) -> Ints:
    return np.minimum(np.abs(counts), most)


def places(groups: Ints, order: Ints) -> Ints:
    """How many rows of the same group come before each, in this order."""
    ranked = np.lexsort((order, groups))
    result = np.empty(len(groups), np.int64)
    result[ranked] = np.arange(len(groups)) - groups[ranked].searchsorted(groups[ranked])
    return result
