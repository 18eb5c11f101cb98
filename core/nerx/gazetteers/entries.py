"""What can hit a text: a gazetteer's row or a rule, with what its hit does."""

from collections.abc import Callable, Iterable
from enum import IntEnum
from functools import cached_property
from pathlib import Path

import msgspec
import numpy as np

from nerx.base.arrays import Bools, Floats, Ints
from nerx.base.errors import Origin
from nerx.text.batch import Batch

ANY_LABEL = "*"
DEFAULT_BONUS = 3.0
MAX_BONUS = 100.0
MAX_PRIORITY = 10**9


class Action(IntEnum):
    feature = 0  # only informs the model
    bonus = 1  # raises the model's score for the span
    fact = 2  # the decoder must keep the span
    ban = 3  # the decoder must not give the span


class Entry(msgspec.Struct, gc=False):
    term: str  # or a rule's name
    label: str
    action: Action = Action.fact
    priority: int = 0
    bonus: float = DEFAULT_BONUS
    exact_case: bool = False
    identifier: str | None = None
    columns: dict[str, str] | None = None  # further ones, such as `level`
    path: Path = Path()
    line: int = 0
    source: str = ""  # what a span names as its source: "gazetteer:FILE" or "rule:NAME"
    # The named parts of a hit, from its first and end token.
    captures: Callable[[Batch, int, int], dict[str, str]] | None = None

    @property
    def origin(self) -> Origin:
        return Origin(self.path, self.line)

    @property
    def is_rule(self) -> bool:
        return self.source.startswith("rule:")

    def __str__(self) -> str:
        kind = "rule" if self.is_rule else "entry"
        return f"{kind} '{self.term}' ({self.action.name} {self.label}, {self.origin})"


class Entries(list[Entry]):
    """All the entries of a graph, with their properties as arrays. A hit holds an index here."""

    def __init__(self, groups: Iterable[list[Entry]]) -> None:
        self._firsts: dict[int, int] = {}
        for group in groups:
            self._firsts[id(group)] = len(self)
            self.extend(group)

    def first_of(self, group: list[Entry]) -> int:
        return self._firsts[id(group)]

    @cached_property
    def labels(self) -> dict[str, int]:
        """Each label's number in `label_ids`."""
        return {label: i for i, label in enumerate(dict.fromkeys([e.label for e in self]))}

    @cached_property
    def label_ids(self) -> Ints:
        labels = self.labels
        return np.array([labels[entry.label] for entry in self], np.int64)

    @cached_property
    def actions(self) -> Ints:
        return np.fromiter([entry.action for entry in self], np.int64, len(self))

    @cached_property
    def priorities(self) -> Ints:
        return np.array([entry.priority for entry in self], np.int64)

    @cached_property
    def bonuses(self) -> Floats:
        return np.array([entry.bonus for entry in self], np.float64)

    @cached_property
    def identified(self) -> Bools:
        return np.array([entry.identifier is not None for entry in self], np.bool_)

    def labels_of(self, *actions: Action) -> list[str]:
        names = list(self.labels)
        return [
            names[i] for i in sorted(set(self.label_ids[np.isin(self.actions, actions)].tolist()))
        ]

    def members(self, labels: Iterable[str]) -> Bools:
        """Which entries make a token a member of one of these kinds. A ban makes it none."""
        wanted = np.zeros(len(self.labels), np.bool_)
        wanted[[self.labels[label] for label in labels if label in self.labels]] = True
        return wanted[self.label_ids] & (self.actions != Action.ban)  # type: ignore[no-any-return]
