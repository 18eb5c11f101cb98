"""A document's mentions as columns: their names, and their places in sentences and clauses."""

from collections.abc import Callable, Iterable

import numpy as np

from nerx.base.arrays import Bools, Ints, bounds_of
from nerx.linking.language import Language, Scope
from nerx.text.document import Doc, Piece

# The kinds of function words that mean something here. A language may add others.
DETERMINERS = ("the", "a", "such", "other", "each")
KINDS = (
    "",
    "<edge>",
    *DETERMINERS,
    "of",
    "preposition",
    "and",
    "or",
    ",",
    "(",
    ")",
    "verb",
    "clause",
)
_EDGE, _OF, _PREPOSITION, _AND, _OR, _COMMA, _OPEN, _CLOSE, _VERB, _CLAUSE = map(
    KINDS.index, ("<edge>", *KINDS[-9:])
)

Numbering = Callable[[str], int]  # from a kind, tag or label to the number that a ranker knows


class Mentions:
    """Index `i` of each column describes `spans[i]`."""

    def __init__(self, doc: Doc, language: Language, number: Numbering) -> None:
        self.spans = [span for span in doc.spans if span.label not in language.unchained]
        self.names = [language.name_of(span.text) for span in self.spans]
        self.starts = ints(span.start for span in self.spans)
        self.pronouns = ints(bool(name.pronoun) for name in self.names) > 0
        if self.spans:
            self._read_sentences(doc, language, number)
            self._read_scopes(language.scopes(doc), len(doc.text))

    def __len__(self) -> int:
        return len(self.spans)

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
            return np.where(inside, kinds.take(tokens, mode="clip"), _EDGE)

        self.before, self.after, self.later = kind_at(firsts - 1), kind_at(ends), kind_at(ends + 1)
        self.opener = kinds[firsts]
        leads = firsts - 1 - _determines(self.before)
        leads -= _determines(kind_at(leads))
        self.lead, self.earlier = kind_at(leads), kind_at(leads - 1)  # before any determiners

        # How each mention is tied to the next.
        gaps = np.append(leads[1:] + 1 - ends[:-1], 9)
        next_lead = np.append(self.lead[1:], _EDGE)
        self.owned = (gaps == 1) & (self.after == _OF)
        self.glossed = (gaps == 1) & (self.after == _OPEN) & np.roll(self.after == _CLOSE, -1)
        adjoining = (gaps == 1) | ((gaps == 2) & (self.after == _COMMA))
        self.conjoined = adjoining & ((next_lead == _AND) | (next_lead == _OR))
        self.listed = self.conjoined | ((gaps == 1) & (self.after == _COMMA))

        verbs, clauses = kinds == _VERB, (kinds == _CLAUSE) | opening
        self.verbs, self.clauses = bounds_of(verbs)[firsts], bounds_of(clauses)[firsts + 1]
        self.subjects = self._subjects(verbs, clauses)

    def _subjects(self, verbs: Bools, clauses: Bools) -> Bools:
        """Those that come first between a clause's start, or a verb, and the next verb."""
        stops = np.append((verbs | clauses).nonzero()[0], len(verbs))
        stretch = stops.searchsorted(self.firsts, "right")
        free = ((self.lead != _OF) & (self.lead != _PREPOSITION)).nonzero()[0]
        leading = free[np.diff(stretch[free], prepend=-1) > 0]
        subjects = np.zeros(len(self), np.bool_)
        opened = np.append(clauses, True)[stops[stretch[leading] - 1]]
        subjects[leading] = opened | np.append(verbs, False)[stops[stretch[leading]]]
        return subjects

    def _read_scopes(self, scopes: list[Scope], length: int) -> None:
        starts, bodies, ends, apart = np.array([Scope(0, 0, length), *scopes], np.int64).T
        self.scopes = starts.searchsorted(self.starts, "right") - 1
        self.units = apart.cumsum()[self.scopes]
        self.scope_ends = ends[self.scopes]
        self.in_heading = self.starts < bodies[self.scopes]


def ints(values: Iterable[int]) -> Ints:
    return np.fromiter(values, np.int64)


def _determines(kinds: Ints) -> Bools:
    return (kinds > _EDGE) & (kinds < _OF)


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
        values, which = np.unique(column.ids[tokens], return_inverse=True)
        others = ints(number(f"={column.value_of(value)}") for value in values.tolist())
        kinds = np.where(kinds > 0, kinds, others[which])
    return batch.starts[tokens] + piece.shift, batch.starts_sentence[tokens], kinds
