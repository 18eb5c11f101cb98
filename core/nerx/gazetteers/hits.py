"""Hits as arrays, the node type that finds them, and the order in which they yield."""

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from nerx.base.arrays import Array, Bools, Ints
from nerx.base.kernels import kernel
from nerx.gazetteers.entries import Entries, Entry
from nerx.text.batch import Batch
from nerx.text.nodes import Node, Setup

WON = -1


@dataclass(slots=True)
class Hits:
    """Hit `i` covers the tokens `starts[i]:ends[i]` and comes from entry number `entries[i]`."""

    starts: Ints
    ends: Ints
    entries: Ints

    @classmethod
    def of(cls, hits: Iterable[tuple[int, int, int]] = ()) -> "Hits":
        return cls(*np.array(list(hits), np.int64).reshape(-1, 3).T.copy())

    @classmethod
    def join(cls, parts: list["Hits"]) -> "Hits":
        parts = [part for part in parts if len(part)]
        if len(parts) < 2:
            return parts[0] if parts else NO_HITS
        columns = zip(*((part.starts, part.ends, part.entries) for part in parts), strict=True)
        return cls(*map(np.concatenate, columns))

    def __len__(self) -> int:
        return len(self.starts)

    def __getitem__(self, chosen: Array) -> "Hits":
        return Hits(self.starts[chosen], self.ends[chosen], self.entries[chosen])

    def rows(self) -> Iterable[tuple[int, int, int]]:
        return zip(self.starts.tolist(), self.ends.tolist(), self.entries.tolist(), strict=True)

    def ranked(self, entries: Entries) -> "Hits":
        """Strongest first: by priority, then length, then place in the text, then in the lists."""
        priorities = entries.priorities[self.entries]
        return self[np.lexsort((self.entries, self.starts, self.starts - self.ends, -priorities))]


NO_HITS = Hits.of()


class Matcher(Node):
    """Finds its `entries` in a batch. Set them in `read`, and write `match`."""

    entries: list[Entry]

    def needs(self) -> Iterable[str]:
        return ("words",)

    def gives(self) -> Iterable[str]:
        return ("hits", *(f"hits:{label}" for label in {entry.label for entry in self.entries}))

    def prepare(self, setup: Setup) -> None:
        self._first_entry = setup.entries.first_of(self.entries)

    @abstractmethod
    def match(self, batch: Batch) -> Hits:
        """Every hit, overlapping or not, with indices into this matcher's `entries`."""

    def run(self, batch: Batch) -> None:
        hits = self.match(batch)
        hits = Hits(hits.starts, hits.ends, hits.entries + self._first_entry)
        batch.hits = Hits.join([batch.hits, hits])


def rivals(ranked: Hits, token_count: int) -> Ints:
    """For each hit, WON or the index of the stronger hit that took one of its tokens."""
    return _rivals(ranked.starts, ranked.ends, token_count)


@kernel
def _rivals(starts: Ints, ends: Ints, token_count: int) -> Ints:
    owners = np.full(token_count, WON, np.int64)
    lost_to = np.full(len(starts), WON, np.int64)
    for hit in range(len(starts)):
        for token in range(starts[hit], ends[hit]):
            if owners[token] != WON:
                lost_to[hit] = owners[token]
                break
        if lost_to[hit] == WON:
            owners[starts[hit] : ends[hit]] = hit
    return lost_to


@kernel
def longest_cover(starts: Ints, ends: Ints, entries: Ints, wanted: Bools, count: int) -> Ints:
    """For each token, 0 or `4 * entry + place + 1` of the longest wanted hit over it.

    The place is 0 inside the hit, 1 at its start, 2 at its end, and 3 at both.
    """
    cover = np.zeros(count, np.int64)
    lengths = np.zeros(count, np.int32)
    for hit in range(len(starts)):
        if wanted[entries[hit]]:
            start, end = starts[hit], ends[hit]
            for token in range(start, end):
                if end - start > lengths[token]:
                    lengths[token] = end - start
                    cover[token] = 4 * entries[hit] + (token == start) + 2 * (token == end - 1) + 1
    return cover
