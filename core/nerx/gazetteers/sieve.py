"""Ruling out most of a text before the automaton, which is slow for each letter, reads it."""

import numpy as np

from nerx.base.arrays import MIX, Array, Ints
from nerx.base.kernels import kernel

_BEGINS, _IS_WHOLE = 1, 2
_MOST_BITS = 28


class Sieve:
    """Knows the keys and their beginnings by hash, so it keeps too much, but never too little."""

    def __init__(self, letters: Array, bounds: Ints) -> None:
        bits = min(len(letters).bit_length() + 3, _MOST_BITS)
        self._shift, self._marks = np.uint64(64 - bits), np.zeros(1 << bits, np.uint8)
        _mark(letters, bounds, self._shift, self._marks)

    def keep(self, letters: Array, starts: Ints, ends: Ints) -> Ints:
        """The places of the letters in each run of two or more tokens that may spell a key."""
        return _keep(starts, ends, letters, self._shift, self._marks)


@kernel
def _mark(letters: Array, bounds: Ints, shift: np.uint64, marks: Array) -> None:
    for key in range(len(bounds) - 1):
        spelt = MIX
        for place in range(bounds[key], bounds[key + 1]):
            spelt = (spelt + np.uint64(letters[place])) * MIX
            marks[spelt >> shift] |= _BEGINS
        marks[spelt >> shift] |= _IS_WHOLE


@kernel
def _keep(starts: Ints, ends: Ints, letters: Array, shift: np.uint64, marks: Array) -> Ints:
    places, count, reached = np.empty(len(letters), np.int64), 0, 0
    for first in range(len(starts)):
        spelt = MIX
        for token in range(first, len(starts)):
            for place in range(starts[token], ends[token]):
                spelt = (spelt + np.uint64(letters[place])) * MIX
            mark = marks[spelt >> shift]
            if not mark:
                break
            if mark & _IS_WHOLE and token > first:
                for place in range(max(starts[first], reached), ends[token]):
                    places[count] = place
                    count += 1
                reached = max(reached, ends[token])
    return places[:count]
