"""Templates over columns and offsets. Training and tagging both get their keys from here."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import NamedTuple

import numpy as np

from nerx.base.arrays import MIX, Array, Hashes, Ints, bounds_of
from nerx.base.errors import NerxError
from nerx.base.kernels import kernel
from nerx.text.batch import Batch
from nerx.text.columns import Column, hash_values

OUTSIDE = "<outside>"  # every column's value beyond the ends of the sentence
OUTSIDE_KEY = hash_values([OUTSIDE])[0]
_TERM = re.compile(
    r"\s*([^\s\[\]|]+)\s*(?:\[\s*([+-]?\d{1,2})\s*(?:\.\.\s*([+-]?\d{1,2})\s*)?\])?\s*"
)


class Term(NamedTuple):
    column: str
    offset: int


class Template(tuple[Term, ...]):
    """A conjunction, such as `norm[-1]|shape[0]`. It fires where all its terms have a value."""

    def __str__(self) -> str:
        return "|".join(f"{column}[{offset}]" for column, offset in self) or "bias"

    def describe(self, batch: Batch, token: int) -> str:
        """The feature that this template gives a token, in words."""
        sentence = batch.sentence_bounds.searchsorted(token, "right")
        first, end = batch.sentence_bounds[sentence - 1 : sentence + 1]
        values = []
        for name, offset in self:
            column, inside = batch.columns[name], first <= token + offset < end
            values.append(str(column.value_of(column.ids[token + offset])) if inside else OUTSIDE)
        return f"{self}={'|'.join(values)}" if self else str(self)


def parse_templates(lines: Iterable[str]) -> list[Template]:
    """A bias, and the templates written. Ranges step together: `a[-1..0]|b[0..1]` is two."""
    templates = [Template()]
    for line in lines:
        terms = []
        for part in line.split("|"):
            if not (match := _TERM.fullmatch(part)):
                raise NerxError(f"'{line}' is no template. Write it like norm[-1]|shape[-2..2].")
            offsets = range(int(match[2] or 0), int(match[3] or match[2] or 0) + 1)
            terms.append([Term(match[1], offset) for offset in offsets])
        steps = max(map(len, terms))
        if not steps or any(len(term) not in (1, steps) for term in terms):
            raise NerxError(f"the ranges in '{line}' must rise, and be equally long.")
        templates += map(Template, zip(*(t * (steps // len(t)) for t in terms), strict=True))
    return list(dict.fromkeys(templates))


class Keys:
    """Computes each token's 64-bit feature key under some templates, or 0 where one is silent."""

    def __init__(self, templates: Sequence[Template], *, in_place: bool = False) -> None:
        """`in_place` reads each term at the token itself, whatever its offset."""
        self.names = list(dict.fromkeys(term.column for t in templates for term in t))
        terms = [(self.names.index(c), 0 if in_place else at) for t in templates for c, at in t]
        self._terms = np.array(terms, np.int64).reshape(-1, 2)
        self._term_bounds = bounds_of([len(template) for template in templates])
        self._seeds = hash_values(map(str, templates))

    def of_tokens(self, columns: Mapping[str, Column], sentence_bounds: Ints) -> Hashes:
        """An array with a row for each template and a column for each token."""
        values = np.empty((len(self.names), sentence_bounds[-1]), np.uint64)
        for row, name in zip(values, self.names, strict=True):
            row[:] = columns[name].keys()
        return self.of_values(values, sentence_bounds)

    def of_values(self, values: Hashes, sentence_bounds: Ints) -> Hashes:
        lengths = sentence_bounds[1:] - sentence_bounds[:-1]
        sentences = np.arange(len(lengths), dtype=np.int32).repeat(lengths)
        return _keys(sentences, values, self._terms, self._term_bounds, self._seeds)


@kernel
def _keys(
    sentences: Array, values: Hashes, terms: Ints, term_bounds: Ints, seeds: Hashes
) -> Hashes:
    count, silent = len(sentences), np.uint64(0)
    keys = np.empty((len(seeds), count), np.uint64)
    for template in range(len(seeds)):
        row = keys[template]
        row[:] = seeds[template]
        for term in range(term_bounds[template], term_bounds[template + 1]):
            offset = terms[term, 1]
            low = min(max(0, -offset), count)
            high = max(min(count, count - offset), low)
            for edge in (row[:low], row[high:]):
                for i in range(len(edge)):
                    edge[i] = edge[i] * MIX + OUTSIDE_KEY if edge[i] else silent
            # Slices that are read from 0 let the compiler use vector instructions.
            inner, here = row[low:high], sentences[low:high]
            there = sentences[low + offset : high + offset]
            seen = values[terms[term, 0], low + offset : high + offset]
            for i in range(len(inner)):
                value = seen[i] if here[i] == there[i] else OUTSIDE_KEY
                inner[i] = inner[i] * MIX + value if min(inner[i], value) else silent
    return keys
