"""The three ways to write a constraint. The decoder applies all that the graph has."""

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass, field
from typing import Annotated, NamedTuple

import numpy as np
from msgspec import Meta

from nerx.base.arrays import Bools
from nerx.decoding.ilp import Limit
from nerx.decoding.states import Kind, States
from nerx.text.batch import Batch
from nerx.text.nodes import Node

# A hard constraint is finite, so that a text is still tagged when hard rules contradict each other.
HARD = 10_000.0


@dataclass
class Constraint(Node):
    """Hard, unless it has a `penalty`, which each breach takes from the path's log score."""

    penalty: Annotated[float, Meta(ge=0, le=100)] | None = field(default=None, kw_only=True)
    optional: bool = field(default=False, kw_only=True)  # idle for a label that the model lacks

    @property
    def cost(self) -> float:
        return HARD if self.penalty is None else self.penalty

    def gives(self) -> Iterable[str]:
        return ("constraints",)

    def named_labels(self) -> Iterable[str]:
        """The labels that this constraint speaks of, so that a misspelt one can be refused."""
        return getattr(self, "labels", ())

    def run(self, batch: Batch) -> None:
        """The decoder does a constraint's work."""

    def __str__(self) -> str:
        return f"constraint '{self.name}' ({self.origin})"


class NeighbourConstraint(Constraint):
    """On two spans with no token between them. It is compiled into the Viterbi pass."""

    @abstractmethod
    def forbids(self, before: Kind, after: Kind, spaced: bool) -> bool: ...


class TokenConstraint(Constraint):
    """On what some tokens may be. It is compiled into the Viterbi pass."""

    @abstractmethod
    def forbids(self, batch: Batch, states: States) -> tuple[Bools, Bools]:
        """A mask of tokens, and a mask of the states that they may not take."""


class Mention(NamedTuple):
    first: int  # tokens, counted within the sentence
    end: int
    label: str
    norm: str


@dataclass
class Labelling:
    """A sentence with the spans of its best path so far."""

    length: int
    mentions: list[Mention]
    states: States

    def at_most(self, most: int, label: str) -> Limit:
        """A limit on the number of spans with a label."""
        return Limit(np.tile(self.states.where([label], "BS"), (self.length, 1)), most)

    def not_all(self, *mentions: Mention) -> Limit:
        """A limit that any path keeps unless it has every one of these spans."""
        cells = np.zeros((self.length, len(self.states)), np.bool_)
        for first, end, label, _ in mentions:
            cells[first:end] = self.states.along(label, end - first)
        return Limit(cells, int(cells.any(axis=1).sum()) - 1)


class SentenceConstraint(Constraint):
    """On a whole sentence. One whose best path breaks it is decoded as an integer program."""

    @abstractmethod
    def broken(self, labelling: Labelling) -> Iterable[Limit]:
        """The limits that this labelling exceeds. It is asked again until none is new."""
