"""What a multilingual vocabulary knows of a word that no corpus has shown. See README.md."""

from bisect import bisect_left
from dataclasses import dataclass
from functools import cache, lru_cache
from pathlib import Path
from typing import NamedTuple

import numpy as np
from xxhash import xxh32_intdigest

from nerx.base.errors import NerxError, unknown
from nerx.features.extractors import WordFeature
from nerx.text.columns import Value
from nerx.text.lexicon import Word

TABLE = Path(__file__).with_name("table.npz")
SIZES = {"coarse": 256, "medium": 1024, "fine": 4096}  # the number of classes
CAPITALISED, LOWER, OTHER = range(3)  # the order of the rows of one norm
_SHORTEST_STEM, _LONGEST_STEM = 3, 16


def key_of(norm: str) -> int:
    return xxh32_intdigest(norm.encode())


def case_of(form: str) -> int:
    return LOWER if form == form.lower() else CAPITALISED if form == form.capitalize() else OTHER


class _Place(NamedTuple):
    row: int  # the word as it is written, if the table has it so
    as_name: int  # the word with a capital, likewise
    whole: bool  # else only its beginning is known


@cache
def _table() -> "dict[str, memoryview[int]]":
    """Columns with a row for each spelling, sorted by key. A memoryview is quick to index."""
    with np.load(TABLE, allow_pickle=False) as arrays:
        columns = {name: arrays[name].data for name in arrays}
        return columns | {"key": arrays["key_step"].cumsum(dtype=np.uint32).data}


def _rows(norm: str) -> range:
    keys, key = _table()["key"], key_of(norm)
    first = end = bisect_left(keys, key)
    while end < len(keys) and keys[end] == key:
        end += 1
    return range(first, end)


@lru_cache(maxsize=1 << 15)  # so that the features of a batch's new words share one search
def _find(word: Word) -> _Place | None:
    if rows := _rows(word.norm):
        cases, case = _table()["case"], case_of(word.form)
        return _Place(next((row for row in rows if cases[row] == case), rows[0]), rows[0], True)
    if word.norm[:1].isalpha():
        for length in range(min(len(word.norm) - 1, _LONGEST_STEM), _SHORTEST_STEM - 1, -1):
            if rows := _rows(word.norm[:length]):
                return _Place(rows[-1 if word.form.islower() else 0], rows[0], False)
    return None


@dataclass
class WordClass(WordFeature):
    """A class of words with like meanings: coarse, medium or fine.

    With `-name`, as in `coarse-name`, it is the class that the word would have with a capital.
    """

    kind: str = "medium"

    def __post_init__(self) -> None:
        if self.kind not in (kinds := [*SIZES, *(f"{size}-name" for size in SIZES)]):
            raise NerxError(unknown("kind of word class", self.kind, kinds))
        self._size, _, self._as_name = self.kind.partition("-")

    def value(self, word: Word) -> Value:
        place = _find(word)
        if place is None or not (place.whole or self._size == "coarse"):
            return None
        number = _table()[self._size][place.as_name if self._as_name else place.row]
        return str(number) if place.whole else f"{number}+"


class Casing(WordFeature):
    """How a word is usually written, from 0 (only in small letters) to 6 (only with a capital)."""

    def value(self, word: Word) -> Value:
        place = _find(word)
        return str(_table()["casing"][place.row]) if place and place.whole else "unknown"
