"""The constraints that come with nerx."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from itertools import combinations
from typing import Annotated, Literal

import numpy as np
from msgspec import Meta

from nerx.base.arrays import Bools, Ints
from nerx.base.errors import NerxError, unknown
from nerx.decoding.constraints import (
    Labelling,
    NeighbourConstraint,
    SentenceConstraint,
    TokenConstraint,
)
from nerx.decoding.ilp import Limit
from nerx.decoding.states import Kind, States
from nerx.gazetteers.hits import longest_cover
from nerx.text.batch import Batch
from nerx.text.nodes import Setup

Between = Literal["nothing", "space", "either"]


def _applies(between: Between, spaced: bool) -> bool:
    return between == "either" or spaced == (between == "space")


@dataclass
class NoTouch(NeighbourConstraint):
    """Spans with these two labels may not be neighbours."""

    labels: Annotated[list[str], Meta(min_length=2, max_length=2)]
    between: Between = "nothing"  # what stands between the neighbours that it applies to
    ordered: bool = False  # whether only the first before the second is forbidden

    def forbids(self, before: Kind, after: Kind, spaced: bool) -> bool:
        pair = [before.label, after.label]
        named = pair == self.labels or (pair[::-1] == self.labels and not self.ordered)
        return named and _applies(self.between, spaced)


@dataclass
class Order(NeighbourConstraint):
    """Neighbours with this label rise, or fall, by a numeric column of the gazetteers.

    A span has the level of the longest entry that starts with it. One without a level is free.
    """

    label: str
    by: str = "level"
    kinds: list[str] = field(default_factory=list)  # the entries that give levels; all, if empty
    between: Between = "nothing"
    descending: bool = False
    allow_equal: bool = False

    def needs(self) -> Iterable[str]:
        return ("hits", *(f"hits:{kind}" for kind in self.kinds))

    def named_labels(self) -> Iterable[str]:
        return (self.label,)

    def prepare(self, setup: Setup) -> None:
        entries, found = setup.entries, {}
        for number in entries.members(self.kinds or entries.labels).nonzero()[0].tolist():
            if cell := (entries[number].columns or {}).get(self.by):
                try:
                    found[number] = float(cell)
                except ValueError:
                    cause = f"{self} needs a number in column '{self.by}', not '{cell}'."
                    raise NerxError(cause, entries[number].origin) from None
        if not found:
            columns = {column for entry in entries for column in entry.columns or ()}
            raise NerxError(unknown("gazetteer column", self.by, columns), self.origin)
        self.levels: list[float | None] = [None, *sorted(set(found.values()))]
        self._entry_levels = np.zeros(len(entries), np.int64)
        self._entry_levels[list(found)] = list(map(self.levels.index, found.values()))

    def token_levels(self, batch: Batch) -> Ints:
        """For each token, the index into `levels` of a span that starts there."""
        hits = batch.hits[self._entry_levels[batch.hits.entries] > 0]
        hits = hits[np.lexsort((hits.entries, -hits.ends, hits.starts))]
        tokens, firsts = np.unique(hits.starts, return_index=True)
        levels = np.zeros(len(batch), np.int64)
        levels[tokens] = self._entry_levels[hits.entries[firsts]]
        return levels

    def forbids(self, before: Kind, after: Kind, spaced: bool) -> bool:
        if before.level is None or after.level is None or not _applies(self.between, spaced):
            return False
        rise = (after.level - before.level) * (-1 if self.descending else 1)
        in_order = rise > 0 or (rise == 0 and self.allow_equal)
        return before.label == after.label == self.label and not in_order


@dataclass
class SplitAfter(TokenConstraint):
    """A span with one of these labels cannot go on after a hit of one of these kinds."""

    labels: list[str]
    kinds: list[str]

    def needs(self) -> Iterable[str]:
        return [f"hits:{kind}" for kind in self.kinds]

    def prepare(self, setup: Setup) -> None:
        self._wanted = setup.entries.members(self.kinds)

    def forbids(self, batch: Batch, states: States) -> tuple[Bools, Bools]:
        hits = batch.hits
        cover = longest_cover(hits.starts, hits.ends, hits.entries, self._wanted, len(batch))
        return (cover > 0) & ((cover - 1) & 2 > 0), states.where(self.labels, "BI")


@dataclass
class NoSigns(TokenConstraint):
    """Keeps signs out of spans. To a model, an emoji after a title looks like any unknown word."""

    labels: list[str]
    places: Annotated[str, Meta(pattern="^[BIES]+$")] = "BIES"
    allow: str = ""
    only: str = ""  # if not empty, all other signs are allowed

    def forbids(self, batch: Batch, states: States) -> tuple[Bools, Bools]:
        norms = batch.lexicon.norms
        signs = batch.lexicon.table(
            self.name, lambda new: np.array(list(map(self._is_sign, norms[new])), np.bool_)
        )
        return signs.take(batch.types), states.where(self.labels, self.places)

    def _is_sign(self, norm: str) -> bool:
        first = norm[0]
        return first in self.only if self.only else not (first.isalnum() or first in self.allow)


@dataclass
class AtMost(SentenceConstraint):
    """A sentence has at most `count` spans with this label."""

    label: str
    count: Annotated[int, Meta(ge=0)]

    def named_labels(self) -> Iterable[str]:
        return (self.label,)

    def broken(self, labelling: Labelling) -> Iterable[Limit]:
        if sum(mention.label == self.label for mention in labelling.mentions) > self.count:
            yield labelling.at_most(self.count, self.label)


@dataclass
class OneLabel(SentenceConstraint):
    """In a sentence, spans with the same words have the same label."""

    labels: list[str] = field(default_factory=list)  # all, if empty

    def broken(self, labelling: Labelling) -> Iterable[Limit]:
        mentions = [m for m in labelling.mentions if not self.labels or m.label in self.labels]
        for one, other in combinations(mentions, 2):
            if one.norm == other.norm and one.label != other.label:
                yield labelling.not_all(one, other)
