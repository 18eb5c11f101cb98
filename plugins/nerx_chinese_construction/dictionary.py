"""Cutting characters into listed words. The cut informs the model, and never limits its spans."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from nerx.plugin import (
    Batch,
    Column,
    Encodings,
    Gazetteer,
    Hits,
    Ints,
    Node,
    Section,
    Setup,
    Value,
    kernel,
)

UNLISTED = -1
PLACES = "IBES"
# Two listed words cost less than one with a character left over. A kind's rank breaks ties.
_WORD_COST, _UNLISTED_COST = 1000, 1600


class Cutter:
    """Finds the cheapest row of words, from the hits of some kinds. Earlier kinds win ties."""

    def __init__(self, setup: Setup, kinds: Sequence[str]) -> None:
        self._ranks = np.full(len(setup.entries), UNLISTED, np.int64)
        for rank, kind in enumerate(kinds):
            self._ranks[setup.entries.members([kind])] = rank

    def __call__(self, hits: Hits, token_count: int) -> Hits:
        """Words that cover every token. A token outside any hit has the entry UNLISTED."""
        hits = hits[self._ranks[hits.entries] != UNLISTED]
        hits = hits[hits.ends.argsort(kind="stable")]
        costs = _WORD_COST + self._ranks[hits.entries]
        starts, entries = _cheapest(hits.starts, hits.ends, hits.entries, costs, token_count)
        return Hits(starts[:-1], starts[1:], entries)


@kernel
def _cheapest(
    starts: Ints, ends: Ints, entries: Ints, costs: Ints, count: int
) -> tuple[Ints, Ints]:
    totals = np.zeros(count + 1, np.int64)
    last_hits = np.full(count + 1, UNLISTED, np.int64)
    hit = 0
    for end in range(1, count + 1):
        totals[end] = totals[end - 1] + _UNLISTED_COST
        while hit < len(ends) and ends[hit] == end:
            if totals[starts[hit]] + costs[hit] < totals[end]:
                totals[end], last_hits[end] = totals[starts[hit]] + costs[hit], hit
            hit += 1
    edges, chosen = np.full(count + 1, count, np.int64), np.full(count, UNLISTED, np.int64)
    word = count
    while edges[word] > 0:
        hit = last_hits[edges[word]]
        word -= 1
        edges[word] = edges[word + 1] - 1
        if hit != UNLISTED:
            edges[word], chosen[word] = starts[hit], entries[hit]
    return edges[word:], chosen[word:]


@dataclass
class Dictionary(Node):
    """Describes each token by the listed word that it falls in.

    The columns are `NAME.word` (E-混凝土), `NAME.kind` (E-MATERIAL), `NAME.group` (E-thing), and
    `NAME.before` and `NAME.after` with the groups of the neighbouring words.
    """

    groups: dict[str, list[str]]  # kinds that behave alike; a term of two kinds takes the first

    def needs(self) -> Iterable[str]:
        return ["sentences", *(f"hits:{kind}" for kinds in self.groups.values() for kind in kinds)]

    def gives(self) -> Iterable[str]:
        columns = ("word", "kind", "group", "before", "after")
        return [self.name, *(f"{self.name}.{column}" for column in columns)]

    def prepare(self, setup: Setup) -> None:
        group_of = {kind: group for group, kinds in self.groups.items() for kind in kinds}
        self._cut = Cutter(setup, list(group_of))
        # Each table ends with the row for UNLISTED.
        kinds = [entry.label for entry in setup.entries]
        groups = [*map(group_of.get, kinds), "unlisted"]
        self._tables = {
            "word": _with_places([*(entry.term for entry in setup.entries), None]),
            "kind": _with_places([*kinds, "unlisted"]),
            "group": _with_places(groups),
        }
        self._groups = Column.of(groups)

    def run(self, batch: Batch) -> None:
        batch.layers[self.name] = words = self._cut(batch.hits, len(batch))
        lengths = words.ends - words.starts
        rows = (len(PLACES) * words.entries).repeat(lengths)
        rows[words.starts] += PLACES.index("B")
        rows[words.ends - 1] += PLACES.index("E")
        for column, table in self._tables.items():
            batch.columns[f"{self.name}.{column}"] = replace(table, ids=table.ids.take(rows))

        opens_sentence = batch.starts_sentence[words.starts]
        for column, step in (("before", 1), ("after", -1)):
            at_edge = opens_sentence if step == 1 else np.roll(opens_sentence, step)
            neighbours = np.where(at_edge, UNLISTED, np.roll(words.entries, step))
            ids = self._groups.ids.take(neighbours).repeat(lengths)
            batch.columns[f"{self.name}.{column}"] = replace(self._groups, ids=ids)


def _with_places(values: list[Value]) -> Column:
    return Column.of([value and f"{place}-{value}" for value in values for place in PLACES])


@dataclass
class WholeWords(Gazetteer):
    """A gazetteer whose hits must be words of a dictionary's cut: 桩头部位 holds no 头部."""

    dictionary: str = "listed"  # the node
    labels: list[str] = field(default_factory=list)  # the entries to take; all, if empty
    bonus: float | None = None  # in place of each entry's own

    def read(self, encodings: Encodings) -> Mapping[str, Section]:
        super().read(encodings)
        self.entries = [e for e in self.entries if not self.labels or e.label in self.labels]
        for entry in self.entries:
            entry.bonus = entry.bonus if self.bonus is None else self.bonus
        return {}

    def needs(self) -> Iterable[str]:
        return (self.dictionary,)

    def gives(self) -> Iterable[str]:
        return ("hits",)  # not by kind: the dictionary needs those layers, and must run first

    def match(self, batch: Batch) -> Hits:
        hits, words = super().match(batch), batch.layers[self.dictionary]
        word_ends = np.zeros(len(batch), np.int64)
        word_ends[words.starts] = words.ends
        return hits[word_ends[hits.starts] == hits.ends]
