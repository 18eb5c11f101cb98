"""Decoding one sentence as an integer linear program on HiGHS, which admits non-local limits."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from nerx.base.arrays import Bools, Floats, Ints
from nerx.models.chain import Chain


class Limit(NamedTuple):
    """Of the (token, state) cells that are marked, a path may use at most `most`."""

    cells: Bools
    most: int


def solve(
    chain: Chain, scores: Floats, spaced: Bools, limits: Sequence[tuple[Limit, float]] = ()
) -> Ints:
    """The best path, when each cell used beyond a limit costs that limit's penalty.

    A variable for each edge of the lattice carries a unit of flow from the first token to the last.
    """
    from scipy import sparse
    from scipy.optimize import Bounds, LinearConstraint, milp

    length, count = scores.shape
    possible = np.isfinite(scores)
    possible[0] &= chain.opening
    possible[-1] &= chain.closing
    legal = np.isfinite(chain.links[0])
    tokens, befores, afters = (possible[:-1, :, None] & legal & possible[1:, None, :]).nonzero()
    entrances = possible[0].nonzero()[0]

    # Cells are numbered token by token. Entrances come from a source, numbered after them.
    source = length * count
    tails = np.r_[np.full(len(entrances), source), tokens * count + befores]
    heads = np.r_[entrances, (tokens + 1) * count + afters]
    links = chain.links[spaced[tokens + 1].astype(int), befores, afters]
    gains = scores.ravel()[heads] + np.r_[np.zeros(len(entrances)), links]

    shape = (source + 1, len(heads) + len(limits))
    edges = np.arange(len(heads))
    into, out_of = (
        sparse.csr_array((np.ones(len(edges)), (c, edges)), shape) for c in (heads, tails)
    )
    constraints = [
        LinearConstraint((into - out_of)[: source - count], 0, 0),
        LinearConstraint(out_of[[source]], 1, 1),
    ]
    for number, (limit, _) in enumerate(limits):
        row = np.r_[limit.cells.ravel()[heads], -1.0 * (np.arange(len(limits)) == number)]
        constraints.append(LinearConstraint(row, -np.inf, limit.most))
    solution = milp(
        np.r_[-gains, [penalty for _, penalty in limits]],
        constraints=constraints,
        integrality=1,
        bounds=Bounds(0, np.r_[np.ones(len(heads)), np.full(len(limits), np.inf)]),
        options={"mip_rel_gap": 0},
    )
    return np.sort(heads[solution.x[: len(heads)] > 0.5]) % count  # type: ignore[no-any-return]
