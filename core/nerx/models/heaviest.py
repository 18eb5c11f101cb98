"""The features that weigh most for and against each tag."""

from typing import NamedTuple

import numpy as np

from nerx.models.weights import Weights


class Weight(NamedTuple):
    feature: str
    weight: float


def heaviest(weights: Weights, count: int) -> dict[str, list[Weight]]:
    """For each tag, its `count` weights of the greatest size, from the highest to the lowest."""
    found = {}
    for tag, column in zip(weights.tags, weights.table.T, strict=True):
        rows = np.argsort(-abs(column), kind="stable")[:count]
        ranked = sorted(rows[column[rows] != 0].tolist(), key=lambda row: -column[row])
        found[tag] = [Weight(weights.names[row], round(float(column[row]), 3)) for row in ranked]
    return found
