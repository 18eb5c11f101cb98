"""What is known of a word that no corpus has shown: its classes, and the kind of a number."""

import zlib
from collections.abc import Callable, Container, Iterable, Mapping
from dataclasses import dataclass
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


class _Aspect:
    """Its rows are the table's words, then the same words with an ending, then all other words."""

    def __init__(self, name: str, values: list[str], ids: Array) -> None:
        self.layer = f"word.{name}"
        self.values = [*values, *(inflected(name, value) for value in values), UNKNOWN]
        self.hashes = hash_values(self.values)
        ids = ids.astype(np.int16)
        self.ids = np.concatenate([ids, ids + len(values), [2 * len(values)]], dtype=np.int16)

    def column(self, batch: Batch, rows: Callable[[], Array]) -> Column:
        lexicon = batch.lexicon

        def by_type() -> Array:
            return lexicon.table(self, lambda new: self.hashes[self.ids[rows()[new]]])

        return Column(batch.types, by_type(), lambda t: self.values[self.ids[rows()[t]]], by_type)


@dataclass
class Vocabulary(Node):
    """A column `word.ASPECT` for each aspect in a table of words, such as `word.pos`."""

    table: Path

    def read(self, encodings: Encodings) -> Mapping[str, Section]:
        try:
            with np.load(self.table, allow_pickle=False) as arrays:
                words = arrays["words"].tobytes().decode().split("\n")
                names = [key.removeprefix("ids.") for key in arrays if key.startswith("ids.")]
                self._aspects = [
                    _Aspect(name, arrays[f"values.{name}"].tolist(), arrays[f"ids.{name}"])
                    for name in names
                ]
        except (BadZipFile, EOFError, KeyError, ValueError, zlib.error):
            cause = "this is no table of words, or a damaged one. Install the plugin anew."
            raise NerxError(cause, self.table) from None
        self._rows = dict(zip(words, range(len(words)), strict=True))
        return {}

    def needs(self) -> Iterable[str]:
        return ("words",)

    def gives(self) -> Iterable[str]:
        return [aspect.layer for aspect in self._aspects]

    def run(self, batch: Batch) -> None:
        lexicon = batch.lexicon

        def rows() -> Array:
            return lexicon.table(self.name, lambda new: self._find(lexicon.norms[new]))

        for aspect in self._aspects:
            batch.columns[aspect.layer] = aspect.column(batch, rows)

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
