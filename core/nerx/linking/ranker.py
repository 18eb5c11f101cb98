"""A small network that scores a mention's candidates against "none of them", which scores 0."""

from dataclasses import dataclass

import numpy as np

from nerx.base.arrays import Array, Bools, Floats, Ints
from nerx.base.kernels import kernel

VALUES = 256  # that one column of evidence can have
_HIDDEN = 32
_STEPS, _RATE, _DROPOUT = 150, 0.02, 0.3


@dataclass
class Ranker:
    """Each value in each column adds a row of `table` to the hidden layer.

    The first unit is linear and the others are rectified. Their signs in the score alternate.
    """

    table: Floats

    def score(self, evidence: Array) -> Floats:
        return _scores(evidence, self.table)

    @classmethod
    def fit(cls, evidence: Array, mentions: Ints, right: Bools, penalty: float) -> "Ranker":
        """Maximise the probability of each mention's right candidates, or of none if it has none."""
        from scipy.sparse import csr_array

        count, width = evidence.shape
        table = np.zeros((width * VALUES, _HIDDEN), np.float32)
        if not count:
            return cls(table)
        used, cells = np.unique(evidence + VALUES * np.arange(width), return_inverse=True)
        rows = np.arange(0, count * width + 1, width)
        inputs = csr_array((np.ones(count * width, np.float32), cells.ravel(), rows))
        _, groups = np.unique(mentions, return_inverse=True)
        unlinked = np.bincount(groups, right) == 0

        random = np.random.default_rng(0)
        weights = random.normal(0, 0.03, (len(used), _HIDDEN)).astype(np.float32)
        mean, spread = np.zeros_like(weights), np.zeros_like(weights)
        signs = (1 - 2 * (np.arange(_HIDDEN) % 2)).astype(np.float32)
        for step in range(1, _STEPS + 1):  # of Adam
            hidden = inputs @ weights
            gates = (
                (hidden > 0)
                * (random.random(hidden.shape, np.float32) > _DROPOUT)
                * (signs / np.float32(1 - _DROPOUT))
            )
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
        table[used] = weights
        return cls(table)


@kernel
def _scores(evidence: Array, table: Floats) -> Floats:
    scores = np.empty(len(evidence), np.float32)
    hidden = np.empty(table.shape[1], np.float32)
    for pair in range(len(evidence)):
        hidden[:] = 0
        for column in range(evidence.shape[1]):
            hidden += table[column * VALUES + int(evidence[pair, column])]
        score = hidden[0]
        for unit in range(1, len(hidden)):
            score += max(hidden[unit], 0) * (1 - 2 * (unit % 2))
        scores[pair] = score
    return scores
