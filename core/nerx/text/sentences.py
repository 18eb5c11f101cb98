"""Finding where sentences start."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import cached_property

import numpy as np

from nerx.base.arrays import Array, Bools, Ints, bounds_of
from nerx.text.batch import Batch, Gap
from nerx.text.lexicon import Word
from nerx.text.nodes import Node

_STOP, _DOT, _CLOSER, _SHORTENED, _LOWER = 1, 2, 4, 8, 16
_WRAP_WIDTHS = 30, 132


@dataclass
class SentenceSplitter(Node):
    """Splits after final punctuation, at blank lines, and at line ends that are not mere wraps."""

    stops: str = "!?؟。។៕।॥۔"  # besides the full stop, which also needs a space after it
    abbreviations: list[str] = field(default_factory=list)  # without their dots

    def needs(self) -> Iterable[str]:
        return ("words",)

    def gives(self) -> Iterable[str]:
        return ("sentences",)

    def run(self, batch: Batch) -> None:
        batch.set_sentences(self.sentence_starts(batch))

    def sentence_starts(self, batch: Batch) -> Bools:
        lexicon = batch.lexicon
        roles = lexicon.table(
            self.name, lambda new: np.array(list(map(self._role, lexicon.words[new])), np.uint8)
        ).take(batch.types)
        starts = batch.gaps >= Gap.LINE
        starts[_wrapped(batch)] = False
        starts[self._after_stops(batch, roles)] = True
        return starts

    def _role(self, word: Word) -> int:
        if word.norm == ".":
            return _DOT
        if word.norm in self.stops:
            return _STOP
        if word.norm in "\"')]}»」』】":
            return _CLOSER
        shortened = word.norm in self._shortened or (len(word.text) == 1 and word.text.isupper())
        return _SHORTENED * shortened + _LOWER * word.text[0].islower()

    @cached_property
    def _shortened(self) -> set[str]:
        return {word.casefold().rstrip(".").rpartition(".")[2] for word in self.abbreviations}

    def _after_stops(self, batch: Batch, roles: Array) -> Ints:
        stops = (roles[:-1] & (_STOP | _DOT)).nonzero()[0]
        if not len(stops):
            return stops
        trailing = ((roles & (_STOP | _DOT | _CLOSER)) > 0) & ~batch.spaced
        others = (~trailing).nonzero()[0]
        stops = stops[stops < others[-1]]
        nexts: Ints = others[others.searchsorted(stops, "right")]
        shortened = ((roles[stops - 1] & _SHORTENED) > 0) & ~batch.spaced[stops]
        full_stop = batch.spaced[nexts] & ((roles[nexts] & _LOWER) == 0) & ~shortened
        return nexts.compress((roles[stops] == _STOP) | full_stop)


def _wrapped(batch: Batch) -> Ints:
    """Tokens that start a line only because they did not fit on the line before."""
    if not (batch.gaps == Gap.LINE).any():
        return np.zeros(0, np.int64)
    firsts: Ints = (batch.gaps >= Gap.LINE).nonzero()[0]
    margins = np.append(-1, batch.line_ends)[batch.line_ends.searchsorted(batch.starts[firsts])]
    starts, ends = batch.starts, batch.ends
    if "\u200b" in batch.text:  # it takes no room
        shown = bounds_of(batch.codes != 0x200B)
        starts, ends, margins = shown[starts], shown[ends], shown[margins + 1] - 1
    lengths = ends[np.append(firsts[1:], len(batch)) - 1] - margins - 1
    continued = batch.gaps[firsts] == Gap.LINE
    widths = np.maximum.reduceat(lengths, (~continued).nonzero()[0])[(~continued).cumsum() - 1]
    spaces = np.append(batch.spaced.nonzero()[0], len(batch))
    first_words = ends[spaces[spaces.searchsorted(firsts, "right")] - 1] - starts[firsts]
    narrowest, widest = _WRAP_WIDTHS
    full = np.roll(lengths, 1) + 1 + first_words > widths
    return firsts.compress(continued & full & (widths >= narrowest) & (widths <= widest))
