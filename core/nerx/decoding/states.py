"""The decoder's states: the places B, I, E and S of each kind of span, and O."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from nerx.base.arrays import Bools, Floats, Ints
from nerx.base.lanes import padded
from nerx.models.chain import Chain
from nerx.models.tags import OUTSIDE

_UNUSED = "-"
# Where a model lacks a state's tag, as a BIO model lacks E and S, the nearest stands in.
_STAND_INS = {"B": "BS", "I": "IE", "E": "EI", "S": "SB", _UNUSED: ""}


class Kind(NamedTuple):
    """A label, split by level where a constraint orders it. None is an unknown level."""

    label: str
    level: float | None = None


class States:
    """Laid out in the four runs of a `Chain`. Unused states fill each run up."""

    def __init__(self, kinds: Sequence[Kind]) -> None:
        count, self.run = len(kinds), padded(len(kinds) + 1)
        self._masks: dict[object, Bools] = {}
        self.outside = self.run + count
        self.places = [*"".join((place * count).ljust(self.run, _UNUSED) for place in "BSEI")]
        self.places[self.outside] = OUTSIDE
        self.kinds = [*kinds, *[Kind("")] * (self.run - count)] * 4
        self.labels = [kind.label for kind in self.kinds]
        self.opening, self.closing = self.where(places="BSO"), self.where(places="SEO")

    def chain(self, links: Floats) -> Chain:
        """The chain with these scores on its legal links."""
        kinds = np.arange(len(self)) % self.run
        goes_on = self.where(places="BI")[:, None] & self.where(places="EI")
        legal = self.closing[:, None] & self.opening | goes_on & (kinds[:, None] == kinds)
        return Chain(np.where(legal, links, -np.inf), self.opening, self.closing, self.run)

    def __len__(self) -> int:
        return len(self.places)

    def where(self, labels: Collection[str] | None = None, places: str = "BIES") -> Bools:
        """The states with one of these labels (any, if None) at one of these places."""
        key = (labels if labels is None else tuple(labels), places)
        if key not in self._masks:
            pairs = zip(self.places, self.labels, strict=True)
            mask = np.array([p in places and (labels is None or k in labels) for p, k in pairs])
            self._masks[key] = mask
        return self._masks[key]

    def along(self, label: str, length: int) -> list[Bools]:
        """The states of each token of a span."""
        places = "S" if length == 1 else "B" + "I" * (length - 2) + "E"
        return [self.where([label], place) for place in places]

    def tag_indices(self, tags: Sequence[str]) -> Ints:
        """Each state's index into a model's tags, or -1 where the model has nothing like it."""
        numbers = {tag: number for number, tag in enumerate(tags)}
        candidates = (
            [OUTSIDE] if place == OUTSIDE else [f"{other}-{label}" for other in _STAND_INS[place]]
            for place, label in zip(self.places, self.labels, strict=True)
        )
        return np.array([next((numbers[t] for t in c if t in numbers), -1) for c in candidates])

    def spans(self, path: Ints) -> tuple[Ints, Ints]:
        """The first and end tokens of the spans on a path."""
        inside = (path != self.outside).nonzero()[0]
        states = path[inside]
        return inside[self.opening[states]], inside[self.closing[states]] + 1
