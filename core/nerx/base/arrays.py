"""Array types, and the few array idioms that several layers share."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Ints = NDArray[np.int64]
Bools = NDArray[np.bool_]
Floats = NDArray[np.floating[Any]]
Hashes = NDArray[np.uint64]
Array = NDArray[Any]

MIX = np.uint64(0x9E3779B97F4A7C15)  # a product with it carries every bit into the top ones


def bounds_of(lengths: Array | list[int]) -> Ints:
    """Where each of several runs laid end to end starts, and where the last one ends."""
    bounds = np.zeros(len(lengths) + 1, np.int64)
    np.add.accumulate(lengths, out=bounds[1:], dtype=np.int64)
    return bounds


def ranges(starts: Ints, lengths: Ints) -> Ints:
    """The indices of all the runs `start, ..., start + length - 1`, one after another."""
    bounds = bounds_of(lengths)
    indices = np.arange(bounds[-1], dtype=np.int64)
    indices += (starts - bounds[:-1]).repeat(lengths)
    return indices


def code_points(text: str) -> NDArray[np.uint32]:
    return np.frombuffer(text.encode("utf-32-le", "replace"), np.uint32)


def text_of(codes: NDArray[np.uint32]) -> str:
    return str(codes.data, "utf-32-le")
