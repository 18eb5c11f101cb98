"""Cutting text into tokens."""

import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property

import numpy as np

from nerx.base.arrays import Array, Ints
from nerx.base.errors import NerxError
from nerx.text.batch import Batch
from nerx.text.characters import CharClass, CharTable, classify
from nerx.text.nodes import Node

SPACE, INVISIBLE, LETTER, DIGIT, SINGLE, MARK, LINK, IN_NUMBER, SYLLABLE = map(int, CharClass)


class Tokenizer(Node):
    """Write `tokenize`, for one text, or for speed `split`, for a whole batch."""

    def needs(self) -> Iterable[str]:
        return ()

    def gives(self) -> Iterable[str]:
        return ("tokens",)

    def tokenize(self, text: str) -> Iterable[tuple[int, int]]:
        """The start and end of each token, in order."""
        raise NotImplementedError(f"{type(self).__name__} must define tokenize or split")

    def split(self, batch: Batch) -> tuple[Ints, Ints]:
        """The starts and the ends of the tokens in `batch.text`."""
        edges: list[int] = []
        for text, offset in zip(batch.texts, batch.offsets.tolist(), strict=False):
            reached = 0
            for start, end in self.tokenize(text):
                if not reached <= start < end <= len(text):
                    raise NerxError(
                        f"{type(self).__name__} gave the token {start}-{end} in {text[:40]!r}. "
                        "Tokens must be in order, inside the text, apart, and not empty."
                    )
                edges += (offset + start, offset + end)
                reached = end
        return np.array(edges[::2], np.int64), np.array(edges[1::2], np.int64)

    def run(self, batch: Batch) -> None:
        batch.set_tokens(*self.split(batch))


@dataclass
class UnicodeTokenizer(Tokenizer):
    """Words and numbers in any script; character clusters in scripts without spaces."""

    inside_numbers: str = ".,"  # signs that do not split a number when digits flank them
    split_digits: bool = False  # whether C30 is two tokens
    given_words: bool = False  # whether a corpus's own tokens are kept

    def classify(self, char: str) -> CharClass:
        if unicodedata.normalize("NFKC", char) in tuple(self.inside_numbers):
            return CharClass.IN_NUMBER
        return classify(char)

    def split(self, batch: Batch) -> tuple[Ints, Ints]:
        classes = self._classes(batch.codes)
        hidden = classes == INVISIBLE
        if hidden.any():
            visible = (~hidden).nonzero()[0]
            firsts, lasts = self._edges(classes[visible])
            firsts, lasts = visible[firsts], visible[lasts]
        else:
            firsts, lasts = self._edges(classes)
        return (
            keep_given_words(batch, firsts, lasts + 1) if self.given_words else (firsts, lasts + 1)
        )

    def _edges(self, classes: Array) -> tuple[Ints, Ints]:
        before = classes[:-1]
        marks = (before == MARK).nonzero()[0]
        if len(marks):  # after a mark, what counts is the character that carries it
            first_of_run = np.diff(marks, prepend=-2) > 1
            carriers = np.maximum.accumulate(np.where(first_of_run, marks, 0)) - 1
            carried = np.where(carriers < 0, SPACE, classes[carriers])
            before = before.copy()
            before[marks] = np.where(carried == SPACE, SINGLE, carried)
        cut = np.ones(len(classes) + 1, np.bool_)
        pairs = (before * 16 + classes[1:]).tobytes()
        cut[1:-1] = np.frombuffer(pairs.translate(self._cuts), np.bool_)  # quicker than `take`
        signs = (classes[1:-1] == IN_NUMBER).nonzero()[0] + 1
        if len(signs):
            signs = signs[(classes[signs - 1] == DIGIT) & (classes[signs + 1] == DIGIT)]
            cut[signs] = cut[signs + 1] = False
        ink = classes != SPACE
        return (cut[:-1] & ink).nonzero()[0], (cut[1:] & ink).nonzero()[0]

    @cached_property
    def _classes(self) -> CharTable:
        return CharTable(self.classify)

    @cached_property
    def _cuts(self) -> bytes:
        """Whether a token ends between two classes."""
        cuts = np.ones((16, 16), np.bool_)
        cuts[LETTER, LETTER] = cuts[DIGIT, DIGIT] = cuts[LINK, SYLLABLE] = cuts[LINK, LETTER] = (
            False
        )
        cuts[LETTER, DIGIT] = cuts[DIGIT, LETTER] = self.split_digits
        cuts[LETTER:, MARK] = cuts[LETTER:, LINK] = False
        return cuts.tobytes()


def keep_given_words(batch: Batch, starts: Ints, ends: Ints) -> tuple[Ints, Ints]:
    """Replace the tokens of each text whose document came with its own."""
    if not any(doc.words for doc, _ in batch.docs):
        return starts, ends
    bounds, edges = starts.searchsorted(batch.offsets), []
    for position, (doc, begin) in enumerate(batch.docs):
        own = slice(bounds[position], bounds[position + 1])
        if doc.words:
            given = np.array([doc.words.starts, doc.words.ends], np.int64) - begin
            inside = (given[0] >= 0) & (given[1] <= len(batch.texts[position]))
            edges.append(given[:, inside] + batch.offsets[position])
        else:
            edges.append(np.array([starts[own], ends[own]]))
    starts, ends = np.concatenate(edges, axis=1)
    return starts, ends
