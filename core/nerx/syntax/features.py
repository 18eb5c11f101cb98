"""Features that follow a dependency tree, in any language."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from nerx.base.arrays import Ints
from nerx.features.extractors import Feature
from nerx.syntax.nodes import HEADS
from nerx.syntax.treebank import ROOT
from nerx.text.batch import Batch
from nerx.text.columns import Column


@dataclass
class Head(Feature):
    """A column's value at the token's head: `head:lemma`, `head:in:LOC`."""

    of: str

    def needs(self) -> Iterable[str]:
        return (HEADS, self.of)

    def column(self, batch: Batch) -> Column:
        return _at(batch.columns[self.of], batch.layers[HEADS])


class Child(Head):
    """A column's value at the token's first dependent that has one: `child:in:PER_TITLE`."""

    def column(self, batch: Batch) -> Column:
        heads, column = batch.layers[HEADS], batch.columns[self.of]
        children = ((column.keys() != 0) & (heads != ROOT)).nonzero()[0]
        parents, firsts = np.unique(heads[children], return_index=True)
        chosen = np.full(len(batch), ROOT)
        chosen[parents] = children[firsts]
        return _at(column, chosen)


@dataclass
class Morph(Feature):
    """One morphological feature: `morph:Number` is Sing or Plur."""

    feature: str

    def needs(self) -> Iterable[str]:
        return ("feats",)

    def column(self, batch: Batch) -> Column:
        feats = batch.columns["feats"].values()
        values = {text: self._value(text or "") for text in set(feats)}
        return Column.of([values[text] for text in feats])

    def _value(self, feats: str) -> str | None:
        return dict(pair.partition("=")[::2] for pair in feats.split("|")).get(self.feature)


def _at(column: Column, tokens: Ints) -> Column:
    """The values of other tokens, and none for ROOT."""
    ids = np.where(tokens == ROOT, 0, column.ids[tokens].astype(np.int64) + 1)
    hashes = np.concatenate((np.zeros(1, np.uint64), column.hashes))
    return Column(ids, hashes, lambda number: column.value_of(number - 1) if number else None)
