"""A document's mentions as columns: their names, and their places in sentences and clauses."""

from collections.abc import Callable, Hashable, Iterable, Iterator
from enum import IntEnum
from typing import Any

import numpy as np

from nerx.base.arrays import Array, Bools, Ints, bounds_of
from nerx.linking.language import Language, Scope
from nerx.text.document import Doc, Piece


class Kind(IntEnum):
    """The kinds of function words that mean something here. A language may add others."""

    UNKNOWN = 0
    EDGE = 1  # beyond the sentence
    THE = 2
    A = 3
    SUCH = 4
    OTHER = 5
    EACH = 6
    OF = 7
    PREPOSITION = 8
    AND = 9
    OR = 10
    COMMA = 11
    OPEN = 12
    CLOSE = 13
    VERB = 14
    CLAUSE = 15
    RELATIVE = 16
    AS = 17


Numbering = Callable[[str], int]  # from a kind, tag or label to the number that a ranker knows


class Mentions:
    """Index `i` of each column describes `spans[i]`."""

    def __init__(self, doc: Doc, language: Language, number: Numbering) -> None:
        self.spans = [span for span in doc.spans if span.label not in language.unchained]
        self.names = [language.name_of(span.text) for span in self.spans]
        self.starts = ints(span.start for span in self.spans)
        # Whatever depends on the name alone is worked out once for each distinct one.
        self.distinct = list(dict.fromkeys(self.names))
        self.name_ids = numbered(self.names)
        self.keys = self.by_name(numbered(name.key for name in self.distinct))
        self.heads = self.by_name(numbered(name.words[-1] for name in self.distinct))
        self.pronouns = self.by_name(bool(name.pronoun) for name in self.distinct) > 0
        self.plural = self.by_name(name.plural for name in self.distinct)
        self.lengths = self.by_name(len(name.words) for name in self.distinct)
        # What a ranker knows them as
        self.known_heads = self.by_name(number(" " + name.words[-1]) for name in self.distinct)
        self.labels = ints([number(span.label) for span in self.spans])
        if self.spans:
            self._read_sentences(doc, language, number)
            self._read_scopes(language.scopes(doc), len(doc.text))

    def __len__(self) -> int:
        return len(self.spans)

    def by_name(self, values: Iterable[int]) -> Ints:
        """A column, from a value for each distinct name."""
        return ints(values)[self.name_ids]

    def labelled(self, labels: list[str]) -> Bools:
        return np.array([span.label in labels for span in self.spans])

    def _read_sentences(self, doc: Doc, language: Language, number: Numbering) -> None:
        columns = zip(*(_tokens(piece, language, number) for piece in doc.pieces), strict=True)
        token_starts, opening, kinds = map(np.concatenate, columns)
        sentences = opening.cumsum()
        self.firsts = firsts = token_starts.searchsorted(self.starts, "right") - 1
        self.ends = ends = token_starts.searchsorted(ints(span.end for span in self.spans))
        self.sentences = sentences[firsts]

        def kind_at(tokens: Ints) -> Ints:
            inside = sentences.take(tokens, mode="clip") == self.sentences
            inside &= (tokens >= 0) & (tokens < len(kinds))
            return np.where(inside, kinds.take(tokens, mode="clip"), Kind.EDGE)

        self.before, self.after, self.later = kind_at(firsts - 1), kind_at(ends), kind_at(ends + 1)
        self.opener, self.modifier = kinds[firsts], kinds[np.maximum(ends - 2, firsts)]
        leads = firsts - 1 - _determines(self.before)
        leads -= _determines(kind_at(leads))
        self.lead, self.earlier = kind_at(leads), kind_at(leads - 1)  # before any determiners

        # How each mention is tied to the next.
        gaps = np.append(leads[1:] + 1 - ends[:-1], 9)
        next_lead = np.append(self.lead[1:], Kind.EDGE)
        self.owned = (gaps == 1) & (self.after == Kind.OF)
        self.glossed = (
            (gaps == 1) & (self.after == Kind.OPEN) & np.roll(self.after == Kind.CLOSE, -1)
        )
        adjoining = (gaps == 1) | ((gaps == 2) & (self.after == Kind.COMMA))
        self.conjoined = adjoining & ((next_lead == Kind.AND) | (next_lead == Kind.OR))
        self.listed = self.conjoined | ((gaps == 1) & (self.after == Kind.COMMA))

        verbs, clauses = kinds == Kind.VERB, (kinds == Kind.CLAUSE) | opening
        self.verbs, self.clauses = bounds_of(verbs)[firsts], bounds_of(clauses)[firsts + 1]
        self.subjects = self._subjects(verbs, clauses)
        self.owners = np.where(self.owned, np.roll(self.heads, -1), -1)  # "edge of the roof": roof

    def _subjects(self, verbs: Bools, clauses: Bools) -> Bools:
        """Those that come first between a clause's start, or a verb, and the next verb."""
        stops = np.append((verbs | clauses).nonzero()[0], len(verbs))
        stretch = stops.searchsorted(self.firsts, "right")
        free = ((self.lead != Kind.OF) & (self.lead != Kind.PREPOSITION)).nonzero()[0]
        leading = free[np.diff(stretch[free], prepend=-1) > 0]
        subjects = np.zeros(len(self), np.bool_)
        opened = np.append(clauses, True)[stops[stretch[leading] - 1]]
        subjects[leading] = opened | np.append(verbs, False)[stops[stretch[leading]]]
        return subjects

    def _read_scopes(self, scopes: list[Scope], length: int) -> None:
        starts, bodies, ends, apart = np.array([Scope(0, 0, length), *scopes], np.int64).T
        self.scopes = starts.searchsorted(self.starts, "right") - 1
        self.units = apart.cumsum()[self.scopes]
        self.scope_starts, self.scope_ends = starts[self.scopes], ends[self.scopes]
        self.in_heading = self.starts < bodies[self.scopes]

    def titles(self, groups: Ints, eligible: Bools) -> Ints:
        """The nearest eligible mention of the same group in a heading above each, or else -1."""
        eligible = eligible & self.in_heading
        titles = np.full(len(self), -1)
        open_ones: dict[int, list[int]] = {}
        titled = np.isin(groups, groups[eligible]).nonzero()[0]
        for i, group in zip(titled.tolist(), groups[titled].tolist(), strict=True):
            above = open_ones.setdefault(group, [])
            while above and self.scope_ends[above[-1]] <= self.starts[i]:
                above.pop()
            if eligible[i]:
                above.append(i)
            if above:
                titles[i] = above[-1]
        return titles


def ints(values: Iterable[int]) -> Ints:
    return np.fromiter(values, np.int64)


def rows(columns: Iterable[Ints], chosen: Array | slice = slice(None)) -> Iterator[Any]:
    return zip(*(column[chosen].tolist() for column in columns), strict=True)


def numbered(values: Iterable[Hashable]) -> Ints:
    """Equal values get equal numbers, counted in the order of their first occurrence."""
    numbers: dict[Hashable, int] = {}
    return ints([numbers.setdefault(value, len(numbers)) for value in values])


def _determines(kinds: Ints) -> Bools:
    return (kinds > Kind.EDGE) & (kinds < Kind.OF)


def _tokens(piece: Piece, language: Language, number: Numbering) -> tuple[Ints, Bools, Ints]:
    """Each token's start, whether it opens a sentence, and its kind."""
    batch, tokens = piece.batch, piece.tokens
    norms, listed = batch.lexicon.norms, language.word_kinds
    table = batch.lexicon.table(
        number, lambda new: ints(number(listed.get(n, "")) for n in norms[new])
    )
    kinds = table[batch.types[tokens]]
    if language.column:
        column = batch.columns[language.column]
        ids = column.ids[tokens]
        _, firsts, which = np.unique(column.hashes[ids], return_index=True, return_inverse=True)
        others = ints(number(f"={column.value_of(value)}") for value in ids[firsts].tolist())
        kinds = np.where(kinds > 0, kinds, others[which])
    return batch.starts[tokens] + piece.shift, batch.starts_sentence[tokens], kinds
