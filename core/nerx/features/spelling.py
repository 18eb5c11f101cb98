"""Features of a token's spelling and place, for any script."""

import unicodedata
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from functools import lru_cache
from itertools import groupby
from pathlib import Path

import numpy as np

from nerx.base.errors import NerxError, Origin
from nerx.base.files import Encodings, read_lines
from nerx.base.tables import is_comment
from nerx.base.yamlfile import Section
from nerx.features.extractors import Feature, WordFeature
from nerx.text.batch import Batch
from nerx.text.columns import Column, Value
from nerx.text.lexicon import Word


class Text(WordFeature):
    """The normalised token with its case."""

    def value(self, word: Word) -> Value:
        return word.form


class Norm(WordFeature):
    """The normalised token in lower case."""

    def value(self, word: Word) -> Value:
        return word.norm


class _Shapes(dict[int, str]):
    def __missing__(self, code: int) -> str:
        category = unicodedata.category(chr(code))
        by_category = {"Lu": "X", "Lt": "X", "Ll": "x", "Lo": "a", "Lm": "a", "Nd": "d", "Cf": ""}
        self[code] = shape = "" if category[0] == "M" else by_category.get(category, chr(code))
        return shape


_SHAPES = _Shapes()


@lru_cache(maxsize=4096)
def _without_repeats(shape: str) -> str:
    return "".join(char for char, _ in groupby(shape))


class Shape(WordFeature):
    """X for capitals, x for small letters, a for caseless ones, d for digits: Oslo2 is Xxd."""

    def value(self, word: Word) -> Value:
        return _without_repeats(word.form.translate(_SHAPES))


@dataclass
class Prefix(WordFeature):
    """The first characters of a longer norm."""

    length: int

    def value(self, word: Word) -> Value:
        return word.norm[: self.length] if len(word.norm) > self.length else None


@dataclass
class Suffix(WordFeature):
    """The last characters of a longer norm."""

    length: int

    def value(self, word: Word) -> Value:
        return word.norm[-self.length :] if len(word.norm) > self.length else None


@dataclass
class Length(WordFeature):
    """The number of characters in the norm."""

    most: int = 10

    def value(self, word: Word) -> Value:
        return str(min(len(word.norm), self.most))


@dataclass
class Lookup(WordFeature):
    """A value, such as a word class, from a file with `norm<TAB>value<TAB>...` on each line."""

    file: Path
    field: int = 1
    missing: str | None = None  # the value of a word that is not listed

    def read(self, encodings: Encodings) -> Mapping[str, Section]:
        self.table = {}
        for number, line in enumerate(read_lines(self.file, encodings), 1):
            cells = line.rstrip("\r\n").split("\t")
            if len(cells) > self.field:
                self.table[cells[0]] = cells[self.field] or self.missing
            elif line.strip() and not is_comment(line):
                cause = f"there is no field {self.field}. Separate the values by tabs."
                raise NerxError(cause, Origin(self.file, number))
        return {}

    def value(self, word: Word) -> Value:
        return self.table.get(word.norm, self.missing)


class Space(Feature):
    """Whether a real space stands before the token."""

    def needs(self) -> Iterable[str]:
        return ("tokens",)

    def column(self, batch: Batch) -> Column:
        return Column.coded(batch.spaced.view(np.uint8), ("no", "yes"))


class First(Feature):
    """Whether the token starts its sentence."""

    def column(self, batch: Batch) -> Column:
        return Column.coded(batch.starts_sentence.view(np.uint8), ("no", "yes"))
