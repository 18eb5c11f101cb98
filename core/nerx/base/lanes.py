"""Eight numbers at a time, for kernels whose rows are too short for Numba to vectorise.

Interpreted, a vector is a small array. Compiled, it is a register (see `registers`), which knows
these functions, and `+` and `*` with a vector or a number on the right.
"""

from typing import Any

import numpy as np

from nerx.base.arrays import Array

LANES = 8


def padded(width: int, lanes: int = LANES) -> int:
    return width + -width % lanes


def load(array: Array, index: tuple[Any, ...]) -> Array:
    """The numbers from `index` on, along the last axis, which must be contiguous."""
    vector: Array = array[index[:-1]][index[-1] : index[-1] + LANES]
    return vector.copy()


def store(array: Array, index: tuple[Any, ...], vector: Array) -> None:
    array[index[:-1]][index[-1] : index[-1] + LANES] = vector


def prefetch(array: Array, index: tuple[Any, ...]) -> None:
    """Start to fetch from memory what will be loaded soon."""


def filled(number: float | np.floating[Any]) -> Array:
    return np.full(LANES, number)


def larger(vector: Array, other: Array | float) -> Array:
    return np.maximum(vector, other)


def largest(vector: Array) -> float:
    return float(vector.max())


def total(vector: Array) -> float:
    return float(vector.sum())
