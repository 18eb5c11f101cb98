"""What is known of a word that no corpus has shown: its classes, and the kind of a number."""

import zlib
from collections.abc import Container, Iterable, Mapping
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from zipfile import BadZipFile

import numpy as np

from nerx.plugin import (
    Array,
    Batch,
    Column,
    Encodings,
    NerxError,
    Node,
    Section,
    Value,
    Word,
    WordFeature,
    hash_values,
)

# Plurals, pronouns, the copula and the like, written and spoken. The shortest are tried first.
_ENDINGS = (
    *("ی", "ش", "م", "ت", "و", "ه", "ا"),
    *("یی", "ای", "ها", "ان", "ات", "ین", "تر", "ست", "رو", "یم", "ند", "ید", "اش", "ام"),
    *("های", "شان", "مان", "تان", "شون", "مون", "تون", "یان", "یها"),
    *("هایی", "ترین", "هایش", "هایم", "هایشان", "هایمان", "هایتان"),
)
_SHORTEST_STEM = 3
UNKNOWN = "?"


def stem_in(words: Container[str], norm: str) -> str | None:
    """The word itself if it is among `words`, or else what is left of it without an ending."""
    if norm in words:
        return norm
    for ending in filter(norm.endswith, _ENDINGS) if norm.endswith(_ENDINGS) else ():
        if len(stem := norm[: -len(ending)]) >= _SHORTEST_STEM and stem in words:
            return stem
    return None


def inflected(aspect: str, value: str) -> str:
    """A word means what its stem means, but a name with an ending is seldom a name."""
    return value if aspect.startswith("class") or value.endswith(("+", UNKNOWN)) else value + "+"


def save_table(path: Path, words: list[str], aspects: Mapping[str, list[str]]) -> None:
    """`aspects` has a value for each word."""
    arrays: dict[str, Array] = {"words": np.frombuffer("\n".join(words).encode(), np.uint8)}
    for aspect, values in aspects.items():
        arrays[f"values.{aspect}"], ids = np.unique(values, return_inverse=True)
        arrays[f"ids.{aspect}"] = ids.astype(np.min_scalar_type(ids.max()))
    np.savez_compressed(path, allow_pickle=False, **arrays)


@dataclass
class Vocabulary(Node):
    """A column `word.ASPECT` for each aspect in a table of words, such as `word.pos`."""

    table: Path

    def read(self, encodings: Encodings) -> Mapping[str, Section]:
        try:
            with np.load(self.table, allow_pickle=False) as arrays:
                words = arrays["words"].tobytes().decode().split("\n")
                names = [key.removeprefix("ids.") for key in arrays if key.startswith("ids.")]
                aspects = [(n, arrays[f"values.{n}"].tolist(), arrays[f"ids.{n}"]) for n in names]
        except (BadZipFile, EOFError, KeyError, ValueError, zlib.error):
            cause = "this is no table of words, or a damaged one. Install the plugin anew."
            raise NerxError(cause, self.table) from None
        self._rows = dict(zip(words, range(len(words)), strict=True))
        self._layers = [f"word.{name}" for name in names]
        # A row of `_ids` is a word of the table, then the same with an ending, then any other word.
        self._values = [UNKNOWN]
        self._ids = np.zeros((2 * len(words) + 1, len(names)), np.uint16)
        for column, (name, values, ids) in zip(self._ids.T, aspects, strict=True):
            for half, own in enumerate((values, [inflected(name, value) for value in values])):
                column[half * len(words) :][: len(words)] = ids + np.uint16(len(self._values))
                self._values += own
        self._hashes = hash_values(self._values)
        return {}

    def needs(self) -> Iterable[str]:
        return ("words",)

    def gives(self) -> Iterable[str]:
        return self._layers

    def run(self, batch: Batch) -> None:
        lexicon = batch.lexicon
        ids = lexicon.table(self.name, lambda new: self._ids[self._find(lexicon.norms[new])])
        hashes = lexicon.table((self.name, "hashes"), lambda new: self._hashes[ids[new]])
        for aspect, layer in enumerate(self._layers):
            value_of = partial(self._value, ids, aspect)
            batch.columns[layer] = Column(batch.types, hashes[:, aspect], value_of, by_type=True)

    def _value(self, ids: Array, aspect: int, word: int) -> Value:
        return self._values[int(ids[word, aspect])]

    def _find(self, norms: list[str]) -> Array:
        rows, count = self._rows, len(self._rows)
        stems = [stem_in(rows, norm) for norm in norms]
        found = (
            2 * count if stem is None else rows[stem] + count * (stem != norm)
            for norm, stem in zip(norms, stems, strict=True)
        )
        return np.fromiter(found, np.int32, len(norms))


class Numeral(WordFeature):
    """What a number may be: a year (Solar Hijri, lunar or Gregorian), a day, a minute, a sum."""

    def value(self, word: Word) -> Value:
        digits = word.norm
        if not "0" <= digits[0] <= "9":
            return None
        if not digits.isdecimal():
            return "decimal" if digits.count(".") == 1 else "large"
        if len(digits) > 4:
            return "large"
        if digits[0] == "0":
            return "padded"
        number = int(digits)
        if 1250 <= number < 1500 or 1700 <= number < 2100:
            return "year"
        return "day" if number <= 31 else "small" if number < 100 else "large"
