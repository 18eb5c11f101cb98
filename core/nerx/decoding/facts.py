"""Settling the hard hits: which facts stand, and which spans a ban removes."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from nerx.base.arrays import Ints
from nerx.gazetteers.entries import ANY_LABEL, Entries, Entry
from nerx.gazetteers.hits import NO_HITS, WON, Hits, rivals


class Ban(NamedTuple):
    first: int
    end: int
    entry: Entry


class Bans:
    """A ban removes each span of its label that overlaps it, except a longer one around it."""

    def __init__(self, hits: Hits, entries: Entries) -> None:
        self._by_token: dict[int, list[Ban]] = defaultdict(list)
        for first, end, entry in hits.ranked(entries).rows() if len(hits) else ():
            for token in range(first, end):
                self._by_token[token].append(Ban(first, end, entries[entry]))
        self._tokens = np.array(sorted(self._by_token), np.int64)

    def __bool__(self) -> bool:
        return bool(self._by_token)

    def overlap(self, firsts: Ints, ends: Ints) -> Ints:
        """The indices of the spans that have a token under any ban."""
        return np.flatnonzero(self._tokens.searchsorted(firsts) < self._tokens.searchsorted(ends))

    def against(self, first: int, end: int, label: str) -> Ban | None:
        """The strongest ban on this span."""
        bans = (
            ban
            for token in range(first, end)
            for ban in self._by_token.get(token, ())
            if ban.entry.label in (label, ANY_LABEL)
            and not (first <= ban.first and ban.end <= end and end - first > ban.end - ban.first)
        )
        return max(bans, key=lambda ban: ban.entry.priority, default=None)


@dataclass
class Contest:
    """Hits that cannot all stand, as they overlap or are banned."""

    winners: Hits  # in the order of the text
    ranked: Hits  # all that no ban removed, strongest first
    lost_to: Ints  # for each of those, WON or the index of the one that beat it
    banned: list[tuple[int, int, Entry, Ban]]

    def contradictions(self, entries: Entries) -> Iterator[tuple[int, int, Entry, Entry]]:
        """Losses that neither priority nor nesting explains: first, end, loser and winner."""
        for first, end, entry, ban in self.banned:
            if ban.entry.priority == entry.priority:
                yield first, end, entry, ban.entry
        losses = (self.lost_to != WON).nonzero()[0]
        if len(losses):
            lost, won = self.ranked[losses], self.ranked[self.lost_to[losses]]
            shorter = lost.ends - lost.starts < won.ends - won.starts
            nested = shorter & (won.starts <= lost.starts) & (lost.ends <= won.ends)
            tied = entries.priorities[lost.entries] == entries.priorities[won.entries]
            unlike = entries.label_ids[lost.entries] != entries.label_ids[won.entries]
            chosen = tied & unlike & ~nested
            for (first, end, loser), winner in zip(
                lost[chosen].rows(), won.entries[chosen], strict=True
            ):
                yield first, end, entries[loser], entries[winner]


NO_CONTEST = Contest(NO_HITS, NO_HITS, NO_HITS.starts, [])


def hold_contest(hits: Hits, bans: Bans, entries: Entries, token_count: int) -> Contest:
    """A ban beats a hit of its own priority or lower. Among the rest, see `Hits.ranked`."""
    if not len(hits):
        return NO_CONTEST
    banned = []
    if bans:
        kept = np.ones(len(hits), np.bool_)
        near = bans.overlap(hits.starts, hits.ends)
        for number, (first, end, index) in zip(near, hits[near].rows(), strict=True):
            ban = bans.against(first, end, (entry := entries[index]).label)
            if ban and ban.entry.priority >= entry.priority:
                kept[number] = False
                banned.append((first, end, entry, ban))
        hits = hits[kept]
    ranked = hits.ranked(entries)
    lost_to = rivals(ranked, token_count)
    winners = ranked[lost_to == WON]
    return Contest(winners[winners.starts.argsort()], ranked, lost_to, banned)
