"""Which earlier mentions a mention may stand for, found in time linear in the document."""

from collections.abc import Iterator
from enum import IntEnum
from functools import lru_cache
from typing import NamedTuple

import numpy as np

from nerx.base.arrays import Ints
from nerx.linking.language import Name
from nerx.linking.mentions import KINDS, Mentions

REACH = 400  # tokens; only repeats, abbreviations and headings are sought further back
_NAMES_PER_HEAD = 8
_PRONOUN_BACK, _PRONOUN_AHEAD = 30, 4  # mentions
_POINTED_AT = 12
_LONGEST_LIST = 12
_SUCH = KINDS.index("such")


class Relation(IntEnum):
    """Of a mention's name to a candidate's."""

    NONE = 0  # they name different things
    SAME = 1
    VARIANT = 2  # "eye splice", "eyesplice"
    PADDED = 3  # apart from stop words
    SHORTER = 4
    LONGER = 5
    KIN = 6
    ABBREVIATION = 7
    GLOSS = 8  # in brackets behind it
    POINTING = 9  # "such level"
    PRONOUN = 10


class Pairs(NamedTuple):
    """Mention `mentions[p]` may stand for `firsts[p]`, or for a list from there to `lasts[p]`."""

    mentions: Ints
    firsts: Ints
    lasts: Ints
    relations: Ints
    counts: Ints  # how often the candidate's name has occurred
    heading_ends: Ints  # the end of the last scope that has that name in its heading

    @classmethod
    def of(cls, rows: list[tuple[int, ...]]) -> "Pairs":
        return cls(*np.array(rows, np.int64).reshape(-1, len(cls._fields)).T)


@lru_cache(maxsize=1 << 17)
def relate(name: Name, other: Name) -> Relation:
    if name.identifier == other.identifier:
        return Relation.SAME
    if name.key == other.key:
        stopped = name.identifier.count("_") - len(name.words)
        padded = stopped != other.identifier.count("_") - len(other.words)
        return Relation.PADDED if padded else Relation.VARIANT
    if name.initials and name.initials == other.initials and name.initials in (name.key, other.key):
        return Relation.ABBREVIATION
    if name.kin and name.kin == other.kin:
        return Relation.KIN
    # Only names with one head are compared by their words, so a part is never its whole.
    if name.words[-1] == other.words[-1]:
        own, others = set(name.words), set(other.words)
        if own <= others or own >= others:
            return Relation.SHORTER if own <= others else Relation.LONGER
    return Relation.NONE


def noun_pairs(mentions: Mentions) -> Pairs:
    """For each noun phrase, the latest mention of every related name."""
    rows: list[tuple[int, ...]] = []
    names, firsts = mentions.names, mentions.firsts.tolist()
    glosses = set((mentions.glossed.nonzero()[0] + 1).tolist())
    pointing = set((mentions.before == _SUCH).nonzero()[0].tolist())
    current = -1
    for i, (name, start, unit, heading_end) in enumerate(
        zip(
            names,
            mentions.starts.tolist(),
            mentions.units.tolist(),
            (mentions.scope_ends * mentions.in_heading).tolist(),
            strict=True,
        )
    ):
        if unit != current:
            current, unit_start = unit, i
            seen: dict[str, tuple[int, int, int]] = {}  # by key: latest mention, count, heading end
            keys: dict[str, list[str]] = {}  # by what related names share; the latest comes last
        if name.pronoun:
            continue
        related = {name.key: None} if name.key in seen else {}
        for handle in dict.fromkeys((name.words[-1], name.kin, name.initials)):
            if handle:
                shared = keys.setdefault(handle, [])
                related.update(dict.fromkeys(shared))
                if name.key in shared:
                    shared.remove(name.key)
                elif len(shared) == _NAMES_PER_HEAD:
                    shared.remove(next((k for k in shared if seen[k][2] <= start), shared[0]))
                shared.append(name.key)
        for key in related:
            j, count, covered = seen[key]
            relation = relate(name, names[j])
            near = firsts[i] - firsts[j] < REACH or covered > start
            if relation and (near or key == name.key or relation == Relation.ABBREVIATION):
                rows.append((i, j, j, relation, count, covered))
        if i in glosses or i in pointing:
            unrelated = _unrelated(mentions, i, unit_start, i in glosses)
            rows += [(i, j, j, relation, *seen[names[j].key][1:]) for j, relation in unrelated]
        _, count, covered = seen.get(name.key, (0, 0, 0))
        seen[name.key] = i, count + 1, max(covered, heading_end)
    return Pairs.of(rows)


def _unrelated(mentions: Mentions, i: int, limit: int, gloss: bool) -> Iterator[tuple[int, int]]:
    names, spans = mentions.names, mentions.spans
    for j in range(max(limit, i - (1 if gloss else _POINTED_AT)), i):
        whole = names[j].words[-1] in names[i].words or names[i].words[-1] in names[j].words
        if not names[j].pronoun and not relate(names[i], names[j]):
            if gloss:
                yield j, Relation.GLOSS
            elif spans[j].label == spans[i].label and not whole:
                yield j, Relation.POINTING


def pronoun_pairs(mentions: Mentions) -> Pairs:
    """For each pronoun, the mentions and lists before it, and those just after it."""
    rows: list[tuple[int, ...]] = []
    names, units, sentences = mentions.names, mentions.units.tolist(), mentions.sentences.tolist()
    listed, conjoined = mentions.listed.tolist(), mentions.conjoined.tolist()
    for i in mentions.pronouns.nonzero()[0].tolist():
        kind = names[i].pronoun
        counts: dict[str, int] = {}
        for j in range(max(0, i - _PRONOUN_BACK), min(len(names), i + 1 + _PRONOUN_AHEAD)):
            name = names[j]
            if (
                j == i
                or units[j] != units[i]
                or (j > i and (name.pronoun or sentences[j] != sentences[i]))
            ):
                continue
            counts[name.key] = count = counts.get(name.key, 0) + 1
            if _agrees(kind, name):
                rows.append((i, j, j, Relation.PRONOUN, count, 0))
            if j < i and j and conjoined[j - 1] and not name.pronoun:
                for first in range(j - 1, max(j - _LONGEST_LIST, -1), -1):
                    if not listed[first] or names[first].pronoun:
                        break
                    rows.append((i, first, j, Relation.PRONOUN, 1, 0))
    return Pairs.of(rows)


def _agrees(kind: str, name: Name) -> bool:
    """A pronoun's kind starts with "singular" or "plural", if it has a number."""
    if name.pronoun:
        return name.pronoun.split()[0] == kind.split()[0]
    return not (name.plural and kind.startswith("singular"))
