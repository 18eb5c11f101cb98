"""A feature's value for every token of a batch."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from functools import lru_cache

import numpy as np
from xxhash import xxh3_64_intdigest

from nerx.base.arrays import Array, Bools, Hashes

Value = str | None


def hash_values(values: Iterable[Value]) -> Hashes:
    """Hashes that are the same in every process. None, for no value, is 0."""
    return np.array([0 if v is None else xxh3_64_intdigest(v.encode()) for v in values], np.uint64)


_hash_choices = lru_cache(maxsize=256)(hash_values)


@dataclass(slots=True)
class Column:
    """Token `i` has the value `value_of(ids[i])`, which a model knows as `hashes[ids[i]]`."""

    ids: Array
    hashes: Hashes
    value_of: Callable[[int], Value]
    by_type: bool = False  # whether the ids are word types, so that scores can be cached

    @classmethod
    def coded(cls, ids: Array, choices: tuple[Value, ...]) -> "Column":
        """From an index into a fixed set of values for each token. This is the fast way."""
        return cls(ids, _hash_choices(choices), choices.__getitem__)

    @classmethod
    def of(cls, values: Sequence[Value]) -> "Column":
        """From a value for each token."""
        choices = list(dict.fromkeys(values))
        numbers = {value: number for number, value in enumerate(choices)}
        ids = np.fromiter(map(numbers.__getitem__, values), np.int64, len(values))
        return cls(ids, hash_values(choices), choices.__getitem__)

    def keys(self) -> Hashes:
        return self.hashes[self.ids]

    def values(self, tokens: slice = slice(None)) -> list[Value]:
        return list(map(self.value_of, self.ids[tokens].tolist()))

    def is_any(self, values: tuple[Value, ...]) -> Bools:
        keys = self.keys()
        return np.logical_or.reduce([keys == key for key in _hash_choices(values)])  # type: ignore[no-any-return]
