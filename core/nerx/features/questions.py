"""Features that answer yes, or are silent."""

from collections.abc import Iterable
from dataclasses import dataclass, field

import numpy as np

from nerx.base.arrays import Bools
from nerx.base.errors import NerxError
from nerx.features.extractors import Feature
from nerx.features.templates import parse_templates
from nerx.text.batch import Batch
from nerx.text.columns import Column


class _Test:
    """`column[offset]` holds where there is a value, and `column[offset]=A,B` for these values."""

    def __init__(self, text: str) -> None:
        term, sign, values = text.partition("=")
        _, template, *others = parse_templates([term])
        if others or len(template) > 1 or (sign and not values.strip()):
            raise NerxError(f"'{text}' is no test. Write it like in:LOC[-1] or pos=NOUN,PROPN.")
        self.column, self.offset = template[0]
        self.values = tuple(value.strip() for value in values.split(",")) if sign else ()

    def holds(self, batch: Batch) -> Bools:
        column = batch.columns[self.column]
        here = column.is_any(self.values) if self.values else column.keys() != 0
        sentences, there = batch.starts_sentence.cumsum(), np.arange(len(batch)) + self.offset
        inside = (there >= 0) & (there < len(batch))
        there[~inside] = 0
        result: Bools = inside & (sentences[there] == sentences) & here[there]
        return result


@dataclass
class Question(Feature):
    """Yes where every test in `all`, at least one in `any` and no test in `none` holds."""

    all: list[str] = field(default_factory=list)
    any: list[str] = field(default_factory=list)
    none: list[str] = field(default_factory=list)

    def __post_init__(self) -> None:
        self.tests = {text: _Test(text) for text in (*self.all, *self.any, *self.none)}
        if not self.tests:
            raise NerxError("this question has no test. Give it 'all', 'any' or 'none'.")

    def needs(self) -> Iterable[str]:
        return ("sentences", *(test.column for test in self.tests.values()))

    def column(self, batch: Batch) -> Column:
        def count(texts: list[str]) -> np.ndarray:
            return sum((self.tests[t].holds(batch) for t in texts), np.zeros(len(batch), np.int64))

        yes = (count(self.all) == len(self.all)) & (count(self.none) == 0)
        yes &= count(self.any) >= bool(self.any)
        return Column.coded(yes.view(np.uint8), (None, "yes"))
