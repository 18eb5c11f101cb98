"""Hits of gazetteers and rules as features. They are keyed by kind, never by file or entry."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from nerx.base.arrays import Ints
from nerx.features.extractors import Feature
from nerx.gazetteers.hits import longest_cover
from nerx.text.batch import Batch
from nerx.text.columns import Column, Value, hash_values
from nerx.text.nodes import Setup

_PLACES = "IBES"


@dataclass
class Membership(Feature):
    """The token's place (B, I, E or S) in the longest hit of one of these kinds."""

    kinds: str  # labels of entries or rules, separated by commas

    def needs(self) -> Iterable[str]:
        return [f"hits:{kind}" for kind in self.kinds.split(",")]

    def prepare(self, setup: Setup) -> None:
        self.wanted = setup.entries.members(self.kinds.split(","))
        self.values, value_ids = self._values(setup)
        self.value_ids = np.append(0, value_ids)
        self.hashes = hash_values(self.values)

    def _values(self, setup: Setup) -> tuple[tuple[Value, ...], Ints]:
        """The values, and an index into them for each entry and place."""
        return (None, *_PLACES), np.tile(np.arange(1, 5), len(setup.entries))

    def column(self, batch: Batch) -> Column:
        hits = batch.hits
        cover = longest_cover(hits.starts, hits.ends, hits.entries, self.wanted, len(batch))
        return Column(self.value_ids.take(cover), self.hashes, self.values.__getitem__)


@dataclass
class Longest(Membership):
    """The place and kind of the longest hit over the token, such as B-LOC, or else O."""

    kinds: str = ""  # all, if empty

    def needs(self) -> Iterable[str]:
        return super().needs() if self.kinds else ("hits", "tokens")

    def prepare(self, setup: Setup) -> None:
        super().prepare(setup)
        if not self.kinds:
            self.wanted = setup.entries.members(setup.entries.labels)

    def _values(self, setup: Setup) -> tuple[tuple[Value, ...], Ints]:
        values = (f"{place}-{label}" for label in setup.entries.labels for place in _PLACES)
        return ("O", *values), (4 * setup.entries.label_ids[:, None] + np.arange(1, 5)).ravel()
