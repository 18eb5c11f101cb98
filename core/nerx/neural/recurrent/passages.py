"""Documents as the coreference network reads them: tokens, sentences, mentions and chains."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from nerx.base.arrays import Array, Ints, bounds_of, ranges
from nerx.neural.recurrent.vocabulary import Vocabulary
from nerx.text.document import Doc

NO_CHAIN = -1


@dataclass
class Passage:
    """Mention `i` has the tokens `firsts[i]:ends[i]`. Only mentions of one unit can be linked."""

    tokens: Array
    bounds: Ints  # of the sentences
    firsts: Ints
    ends: Ints
    chains: Ints
    units: Ints

    @classmethod
    def of(cls, doc: Doc, vocabulary: Vocabulary, rows: Sequence[tuple[int, ...]]) -> "Passage":
        """Of a tokenised document. A mention's row is its start, end, chain and unit, in order."""
        mentions = np.array(rows, np.int64).reshape(-1, 4)
        columns = [
            (
                vocabulary(piece.batch, piece.tokens),
                piece.batch.starts[piece.tokens] + piece.shift,
                piece.batch.starts_sentence[piece.tokens],
            )
            for piece in doc.pieces
        ]
        tokens, starts, opening = map(np.concatenate, zip(*columns, strict=True))
        firsts = (starts.searchsorted(mentions[:, 0], "right") - 1).clip(0)
        ends = np.maximum(starts.searchsorted(mentions[:, 1]), firsts + 1)
        opening[ranges(firsts + 1, ends - firsts - 1)] = False
        bounds = np.append(opening.nonzero()[0], len(tokens))
        return cls(tokens, bounds, firsts, ends, mentions[:, 2], mentions[:, 3])

    @classmethod
    def join(cls, passages: Sequence["Passage"]) -> "Passage":
        """As one passage, in which each keeps its units to itself."""
        shifts = bounds_of([len(passage.tokens) for passage in passages])
        columns = [
            (
                p.tokens,
                p.bounds[:-1] + at,
                p.firsts + at,
                p.ends + at,
                p.chains,
                p.units * shifts[-1] + at,
            )
            for p, at in zip(passages, shifts, strict=False)
        ]
        tokens, starts, *mentions = map(np.concatenate, zip(*columns, strict=True))
        return cls(tokens, np.append(starts, len(tokens)), *mentions)

    def cut(self, size: int) -> Iterator["Passage"]:
        """Between sentences, into even parts of about `size` tokens at most. Each has mentions."""
        marks = np.linspace(0, len(self.tokens), -(-len(self.tokens) // size) + 1)
        for low, high in pairwise(np.unique(self.bounds.searchsorted(marks)).tolist()):
            first, end = self.bounds[[low, high]]
            own = slice(*self.firsts.searchsorted([first, end]))
            if own.start < own.stop:
                yield Passage(
                    self.tokens[first:end],
                    self.bounds[low : high + 1] - first,
                    self.firsts[own] - first,
                    self.ends[own] - first,
                    self.chains[own],
                    self.units[own],
                )

    def every_span(self, widest: int) -> "Passage":
        """With all runs of up to `widest` tokens inside a sentence as its mentions."""
        tokens = np.arange(len(self.tokens))
        room = np.minimum(self.bounds[self.bounds.searchsorted(tokens, "right")] - tokens, widest)
        firsts, ends = tokens.repeat(room), ranges(tokens + 1, room)
        chains, widths = np.full(len(firsts), NO_CHAIN), self.ends - self.firsts
        fit = widths <= widest
        chains[(bounds_of(room)[self.firsts] + widths - 1)[fit]] = self.chains[fit]
        return Passage(self.tokens, self.bounds, firsts, ends, chains, np.zeros_like(firsts))

    def keep(self, mentions: Ints) -> "Passage":
        columns = (self.firsts, self.ends, self.chains, self.units)
        return Passage(self.tokens, self.bounds, *(column[mentions] for column in columns))

    def pairs(self, reach: int, mentions: slice = slice(None)) -> tuple[Ints, Ints]:
        """These mentions, each with up to `reach` that come just before it in its unit."""
        later = np.arange(*mentions.indices(len(self.firsts)))
        earlier = later[:, None] - np.arange(1, reach + 1)
        rows, steps = (
            (earlier >= 0) & (self.units[earlier.clip(0)] == self.units[later, None])
        ).nonzero()
        return later[rows], earlier[rows, steps]
