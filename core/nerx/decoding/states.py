"""The decoder's states: the places B, I, E and S of each kind of span, and O."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

import numpy as np

from nerx.base.arrays import Bools, Ints
from nerx.models.tags import OUTSIDE

# Where a model lacks a state's tag, as a BIO model lacks E and S, the nearest stands in.
_STAND_INS = {"B": "BS", "I": "IE", "E": "EI", "S": "SB"}


class Kind(NamedTuple):
    """A label, split by level where a constraint orders it. None is an unknown level."""

    label: str
    level: float | None = None


class States:
    """Laid out as B..., S..., O, E I, E I, ..., so that each state's successors are one range."""

    def __init__(self, kinds: Sequence[Kind]) -> None:
        count = len(kinds)
        self._masks: dict[object, Bools] = {}
        self.outside = 2 * count
        self.places = [*"B" * count, *"S" * count, OUTSIDE, *"EI" * count]
        self.kinds = [*kinds, *kinds, Kind(""), *(kind for kind in kinds for _ in "EI")]
        self.labels = [kind.label for kind in self.kinds]
        self.opening, self.closing = self.where(places="BSO"), self.where(places="SEO")
        own_end = self.outside + 1 + 2 * np.r_[0:count, 0:count, 0, np.arange(count).repeat(2)]
        self.successors: Ints = np.where(
            self.closing[:, None], [0, self.outside + 1], np.c_[own_end, own_end + 2]
        )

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
