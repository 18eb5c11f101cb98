"""The other names that a noun phrase may stand for, found in time linear in the document."""

from collections.abc import Iterator
from typing import NamedTuple

import numpy as np

from nerx.base.arrays import Array, Bools, Ints, ranges
from nerx.linking.mentions import Kind, Mentions, ints, numbered
from nerx.linking.relations import Relation, relate

REACH = 400  # tokens; only headings, abbreviations and glosses hold further
_NEIGHBOURS = 16  # mentions with the same head
_POINTED_AT = 12  # mentions before "such"


class Candidates(NamedTuple):
    """Mention `mentions[p]` may stand for the name of `others[p]`, its nearest mention."""

    mentions: Ints
    others: Ints
    relations: Ints
    titled: Bools  # whether that name is in a heading above the mention
    earlier: Ints  # how often that name occurs within reach, before the mention
    later: Ints

    def where(self, wanted: Bools) -> "Candidates":
        columns: list[Array] = [column[wanted] for column in self]
        return Candidates(*columns)


def noun_candidates(m: Mentions) -> tuple[Candidates, Candidates]:
    """Other names, and repeats of a mention's own."""
    kinds = m.titles(m.heads, m.lengths > 1)
    under = (kinds >= 0).nonzero()[0]
    kin = m.by_name(numbered(name.kin or name.key for name in m.distinct))
    near = [_neighbours(m, groups) for groups in (m.heads, kin)]
    i, j = np.concatenate([*near, *(pairs[::-1] for pairs in near), [under, kinds[under]]], axis=1)
    codes = np.sort(i * len(m) + j)  # `np.unique` would hash them, which is many times slower
    i, j = np.divmod(codes[np.diff(codes, prepend=-1) > 0], len(m))
    stated = np.array([*_aliases(m), *_pointing(m)], np.int64).reshape(-1, 3).T
    i, j, relations = np.concatenate(([i, j, _relations(m, i, j)], stated), axis=1)

    # A kind that a heading names stays under that heading.
    title = m.titles(m.keys, m.lengths > 1)[j]
    inside = (m.scope_starts[title] <= m.starts[i]) & (m.starts[i] < m.scope_ends[title])
    titled = (title >= 0) & inside & (title < i)
    strays = (title >= 0) & ~inside & (relations == Relation.SHORTER)
    kept = ((relations > 0) & (i != j) & ~strays).nonzero()[0]

    group = i * len(m) + m.keys[j]
    kept = kept[np.lexsort((np.abs(i - j)[kept], (j > i)[kept], group[kept]))]
    _, firsts, counts = np.unique(group[kept], return_index=True, return_counts=True)
    earlier = np.add.reduceat((j < i)[kept], firsts, dtype=np.int64) if len(kept) else counts
    best = kept[firsts]
    pairs = Candidates(i[best], j[best], relations[best], titled[best], earlier, counts - earlier)
    same = pairs.relations == Relation.SAME
    return pairs.where(~same), pairs.where(same)


def _neighbours(m: Mentions, groups: Ints) -> Ints:
    """Two rows: noun phrases, and those of their group that come shortly before them."""
    nouns = (~m.pronouns).nonzero()[0]
    order = nouns[groups[nouns].argsort(kind="stable")]
    # One number that says both whether two mentions are in one group and unit, and how far apart.
    stride = int(m.firsts[-1]) + REACH * (int(m.units[-1]) + 1)
    spots = (groups * stride + m.firsts + REACH * m.units)[order]
    places = np.arange(len(order))
    counts = np.minimum(places - spots.searchsorted(spots - REACH, "right"), _NEIGHBOURS)
    return np.array([order.repeat(counts), order[ranges(places - counts, counts)]])


def _relations(m: Mentions, i: Ints, j: Ints) -> Ints:
    names = m.distinct
    pairs, which = np.unique(m.name_ids[i] * len(names) + m.name_ids[j], return_inverse=True)
    ones, others = (ids.tolist() for ids in np.divmod(pairs, len(names)))
    return ints([relate(names[a], names[b]) for a, b in zip(ones, others, strict=True)])[which]


def _aliases(m: Mentions) -> Iterator[tuple[int, int, Relation]]:
    """Abbreviations, and names that the text has given in brackets behind another."""
    glosses = (m.glossed.nonzero()[0] + 1).tolist()
    short = {name.key for name in m.distinct if name.key == name.initials}
    wanted = short | {m.names[i].key for i in glosses}
    meant: dict[str, tuple[int, Relation]] = {}
    spelt: dict[str, int] = {}
    involved = m.by_name(name.key in wanted or name.initials in short for name in m.distinct)
    for i in involved.nonzero()[0].tolist():
        name = m.names[i]
        if i and m.glossed[i - 1] and not name.pronoun and not m.pronouns[i - 1]:
            relation = relate(name, m.names[i - 1])
            if relation == Relation.EXPANSION:
                meant[name.initials] = i, Relation.ABBREVIATION
                yield i - 1, i, Relation.ABBREVIATION
            elif relation == Relation.ABBREVIATION:
                meant[name.key] = i - 1, relation
            elif relation != Relation.SAME:
                meant[name.key] = i - 1, Relation.GLOSS
        if name.key in meant:
            other, relation = meant[name.key]
            if relation == Relation.ABBREVIATION or m.units[other] == m.units[i]:
                yield i, other, relation
        elif name.key != name.initials:
            spelt[name.initials] = i
        elif name.key in spelt and len(name.key) > 2:  # two letters match by chance
            yield i, spelt[name.key], Relation.ABBREVIATION


def _pointing(m: Mentions) -> Iterator[tuple[int, int, Relation]]:
    """A mention after "such" may point at any name of its class, but not at its part or whole."""
    for i in ((m.before == Kind.SUCH) & ~m.pronouns).nonzero()[0].tolist():
        name = m.names[i]
        if i + 1 < len(m) and _designated(m, i, i + 1):
            yield i, i + 1, Relation.FORWARD
        for j in range(max(0, i - _POINTED_AT), i):
            other = m.names[j]
            whole = other.words[-1] in name.words or name.words[-1] in other.words
            alike = m.spans[j].label == m.spans[i].label and m.units[j] == m.units[i]
            if alike and not (other.pronoun or whole or relate(name, other)):
                yield i, j, Relation.POINTING


def _designated(m: Mentions, i: int, j: int) -> bool:
    """As in "those items designed as counterweights", but not in "such items as weights"."""
    one_phrase = m.verbs[i] == m.verbs[j] and m.clauses[i] == m.clauses[j]
    described = not Kind.EDGE <= m.after[i] <= max(Kind)
    named = m.lead[j] == Kind.AS and m.earlier[j] != Kind.SUCH and not m.pronouns[j]
    return bool(one_phrase and described and named)
