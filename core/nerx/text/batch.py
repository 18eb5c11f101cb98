"""Many texts as one: the columns that nodes read and fill."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from enum import IntEnum
from itertools import pairwise
from typing import TYPE_CHECKING, Any

import numpy as np

from nerx.base.arrays import Array, Bools, Floats, Ints, bounds_of, code_points, ranges, text_of
from nerx.text.characters import CharTable
from nerx.text.columns import Column
from nerx.text.document import Doc, Piece, Span
from nerx.text.lexicon import Lexicon, Word

if TYPE_CHECKING:
    from nerx.gazetteers.hits import Hits

_BETWEEN_TEXTS = "\n\n"
_INK = 1
_BLANKS = CharTable(lambda char: _INK + char.isspace())


class Gap(IntEnum):
    """What stands between a token and the one before it."""

    NONE = 0
    SPACE = 1
    LINE = 2
    PARAGRAPH = 3  # also before the first token of a text


class Batch:
    """Offsets here refer to `text`, which joins `texts`. Token arrays run through all of them."""

    # The layer "tokens"
    starts: Ints
    ends: Ints
    gaps: Array  # the Gap before each token
    spaced: Bools  # whether that is a real space
    line_ends: Ints  # offsets of the line breaks
    text_bounds: Ints  # text i has the tokens text_bounds[i]:text_bounds[i + 1]
    # The layer "words"
    types: Ints  # each token's id in the lexicon
    # The layer "sentences"
    starts_sentence: Bools
    sentence_bounds: Ints  # like text_bounds
    # The layer "hits"
    hits: Hits

    def __init__(self, texts: Sequence[str], lexicon: Lexicon) -> None:
        self.texts = texts
        self.lexicon = lexicon
        self.text = _BETWEEN_TEXTS.join(texts)
        self.codes = code_points(self.text)
        self.offsets = bounds_of([len(text) + len(_BETWEEN_TEXTS) for text in texts])
        self.docs: list[tuple[Doc, int]] = []  # each text's document, and its offset there
        self.columns: dict[str, Column] = {}
        self.scores: dict[str, Floats] = {}  # by backend
        self.spans: list[list[Span]] = []  # for each text, with the document's offsets
        self.gold: list[tuple[int, int, str]] = []  # in training: first token, end token, label
        self.layers: dict[str, Any] = {}  # any other layer, by name

    def __len__(self) -> int:
        return len(self.starts)

    def set_tokens(self, starts: Ints, ends: Ints) -> None:
        self.starts, self.ends = starts, ends
        self.text_bounds = starts.searchsorted(self.offsets)
        codes = self.codes
        # \n, \v, \f and \r, the next-line sign, and Unicode's line and paragraph separators
        breaks = ((codes - 10 < 4) | (codes == 0x85) | (codes | 1 == 0x2029)).nonzero()[0]
        if "\r" in self.text:
            following = codes.take(breaks + 1, mode="clip")
            breaks = breaks[(codes[breaks] != ord("\r")) | (following != ord("\n"))]
        self.line_ends = breaks

        gaps = np.zeros(len(starts) + 1, np.uint8)
        widths = starts[1:] - ends[:-1]
        gaps[1:-1] = (widths > 0) & (_BLANKS(codes.take(ends[:-1])) > _INK)
        unsure = ((widths > 1) & (gaps[1:-1] == 0)).nonzero()[0]  # starts with an invisible sign
        if len(unsure):
            blanks = _BLANKS(codes[ranges(ends[unsure], widths[unsure])]) > _INK
            gaps[unsure + 1] = np.logical_or.reduceat(blanks, bounds_of(widths[unsure])[:-1])
        next_tokens = ends.searchsorted(breaks, "right")
        next_tokens = next_tokens[starts.searchsorted(breaks, "right") == next_tokens]
        gaps[next_tokens] = Gap.LINE
        gaps[next_tokens[1:][next_tokens[1:] == next_tokens[:-1]]] = Gap.PARAGRAPH
        gaps[self.text_bounds] = Gap.PARAGRAPH
        self.gaps = gaps[:-1]
        self.spaced = self.gaps > 0

    def set_sentences(self, starts_sentence: Bools) -> None:
        starts_sentence[self.text_bounds[self.text_bounds < len(self)]] = True
        self.starts_sentence = starts_sentence
        self.sentence_bounds = np.concatenate((starts_sentence.nonzero()[0], (len(self),)))

    def token_texts(self, tokens: Ints | slice = slice(None)) -> list[str]:
        text = text_of(self.codes)  # without lone surrogates
        starts, ends = self.starts[tokens].tolist(), self.ends[tokens].tolist()
        return [text[start:end] for start, end in zip(starts, ends, strict=True)]

    def sentences(self) -> Iterator[slice]:
        return (slice(start, end) for start, end in pairwise(self.sentence_bounds.tolist()))

    def words(self, tokens: slice = slice(None)) -> list[Word]:
        return list(map(self.lexicon.words.__getitem__, self.types[tokens].tolist()))

    def mention(self, first: int, end: int) -> str:
        """The untouched text of the tokens `first` to `end`, exclusive."""
        return self.text[self.starts[first] : self.ends[end - 1]]

    def release(self) -> None:
        """Drop what a finished document, which keeps its batch for its tokens, has no use for."""
        del self.codes, self.hits, self.text, self.texts, self.docs, self.spans, self.scores
        self.layers = {name: v for name, v in self.layers.items() if isinstance(v, np.ndarray)}

    def shrink(self) -> None:
        """Keep the columns in as few bytes as will do, since a long document has many batches."""
        for column in self.columns.values():
            if not column.by_type and len(column.ids) and column.ids.min() >= 0:
                column.ids = column.ids.astype(np.min_scalar_type(column.ids.max()))

    def piece(self, position: int) -> Piece:
        start = self.docs[position][1] if self.docs else 0
        return Piece(self, position, start - self.offsets.item(position))

    def locate(self, firsts: Ints, ends: Ints) -> tuple[Ints, Ints, Ints]:
        """For runs of tokens: which text each is in, and its offsets in that text's document."""
        positions = self.text_bounds.searchsorted(firsts, "right") - 1
        shifts = -self.offsets[positions]
        if any(start for _, start in self.docs):
            shifts += np.array([start for _, start in self.docs])[positions]
        return positions, self.starts[firsts] + shifts, self.ends[ends - 1] + shifts
