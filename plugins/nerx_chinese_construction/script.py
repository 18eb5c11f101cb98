"""How site reports are spelt, punctuated and laid out."""

import re

import numpy as np

from nerx.plugin import (
    Batch,
    Bools,
    Gap,
    Ints,
    Normaliser,
    SentenceSplitter,
    Value,
    Word,
    WordFeature,
    bounds_of,
)

_LOOKALIKES = {
    **dict.fromkeys("φфФØø∅⌀", "Φ"),  # a bar's diameter
    **dict.fromkeys("〔〖", "【"),
    **dict.fromkeys("〕〗", "】"),
    "×": "*",
    "〜": "~",
}
_FIRST_WIDE = 0x2E80
_NUMBER = re.compile(r"\d+(?:\.\d+)*")


class ChineseNormaliser(Normaliser):
    """Also folds the signs that input methods offer for one another."""

    def fold(self, char: str) -> str:
        return _LOOKALIKES.get(char) or super().fold(char)


class Skeleton(WordFeature):
    """The norm with 0 for each number, since what holds for 5层 holds for 12层."""

    def value(self, word: Word) -> Value:
        return _NUMBER.sub("0", word.norm)


class ChineseSentences(SentenceSplitter):
    """A line may wrap at any character, so a line end is a wrap only in a flush paragraph."""

    def sentence_starts(self, batch: Batch) -> Bools:
        starts = super().sentence_starts(batch)
        if (batch.gaps == Gap.LINE).any():
            firsts = (batch.gaps >= Gap.LINE).nonzero()[0]
            starts[firsts[1:][~_flush(batch, firsts)[:-1]]] = True
        return starts


def _flush(batch: Batch, firsts: Ints) -> Bools:
    """Whether each line, and most others of its paragraph, reach the paragraph's right edge."""
    margins = np.append(-1, batch.line_ends)[batch.line_ends.searchsorted(batch.starts[firsts])] + 1
    ends = batch.ends[np.append(firsts[1:], len(batch)) - 1]
    opens = batch.gaps[firsts] == Gap.PARAGRAPH
    tops, paragraphs = opens.nonzero()[0], opens.cumsum() - 1
    columns = bounds_of(1 + (batch.codes >= _FIRST_WIDE))
    full = np.zeros(len(firsts), np.bool_)
    for lengths, slack in ((ends - margins, 0), (columns[ends] - columns[margins], 2)):
        full |= lengths + slack >= np.maximum.reduceat(lengths, tops)[paragraphs]
    counts = np.bincount(paragraphs, full)
    flush: Bools = full & ((counts > 1) & (2 * counts > np.bincount(paragraphs)))[paragraphs]
    return flush
