"""Between a graph's tokens and an encoder's subwords."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from nerx.base.arrays import Ints, bounds_of
from nerx.text.batch import Batch

PLACES = 6  # a token's distance from an edge of its subword is told up to this many characters


@dataclass
class Window:
    """A sentence, or a stretch of a long one, as the encoder reads it."""

    subwords: Ints
    tokens: slice  # the batch's tokens that this window scores
    # A row for each of them: its first and last subword, and the characters of those before and
    # after it. So tokens that share a subword can still get different tags.
    anchors: Ints


class Windows:
    """Cuts batches into windows of at most `size` subwords, with a `tokenizers.Tokenizer`."""

    def __init__(self, tokenizer: Any, size: int) -> None:
        tokenizer.no_truncation()
        tokenizer.no_padding()
        tokenizer.encode_special_tokens = True  # "</s>" in a text is just text
        probe = tokenizer.encode("a")
        own = [at for at, sequence in enumerate(probe.sequence_ids) if sequence is not None]
        self.opening, self.closing = probe.ids[: own[0]], probe.ids[own[-1] + 1 :]
        self.tokenizer, self.room = tokenizer, size - len(self.opening) - len(self.closing)

    def __call__(self, batch: Batch) -> list[Window]:
        """The encoder reads normalised forms, so that spelling variants score the same."""
        if not len(batch):
            return []
        forms = list(map(batch.lexicon.forms.__getitem__, batch.types.tolist()))
        spaced = batch.spaced & ~batch.starts_sentence
        pieces = [" " * gap + form for gap, form in zip(spaced.tolist(), forms, strict=True)]
        bounds = bounds_of(list(map(len, pieces)))
        edges = np.c_[bounds[:-1] + spaced, bounds[1:]]
        sentences = list(batch.sentences())
        encodings = self.tokenizer.encode_batch(
            ["".join(pieces[sentence]) for sentence in sentences], add_special_tokens=False
        )
        return [
            window
            for tokens, encoding in zip(sentences, encodings, strict=True)
            for window in self._cut(encoding, edges[tokens] - bounds[tokens.start], tokens.start)
        ]

    def _cut(self, encoding: Any, edges: Ints, first_token: int) -> Iterator[Window]:
        ids, offsets = encoding.ids or [0], np.array(encoding.offsets or [(0, 0)])
        starts, ends = edges.T
        firsts = (offsets[:, 0].searchsorted(starts, "right") - 1).clip(0)
        lasts = np.maximum(offsets[:, 0].searchsorted(ends) - 1, firsts)
        places = np.c_[starts - offsets[firsts, 0], offsets[lasts, 1] - ends].clip(0, PLACES - 1)
        # In a long sentence, the margins of a window are only context for its middle.
        margin = self.room // 6 if len(ids) > self.room else 0
        stride = self.room - 2 * margin
        for middle in range(0, len(ids), stride):
            low, high = firsts.searchsorted([middle, middle + stride]).tolist()
            if low < high:
                begin = max(min(middle - margin, len(ids) - self.room), 0)
                subwords = np.array([*self.opening, *ids[begin : begin + self.room], *self.closing])
                within = (np.c_[firsts[low:high], lasts[low:high]] - begin).clip(max=self.room - 1)
                anchors = np.c_[within + len(self.opening), places[low:high]]
                yield Window(subwords, slice(first_token + low, first_token + high), anchors)


def by_length(lengths: Sequence[float], budget: int) -> list[list[int]]:
    """Indices in groups of like length, each within `budget` once padded, or else alone."""
    groups: list[list[int]] = []
    for index in np.argsort(lengths, kind="stable").tolist():
        if not groups or (len(groups[-1]) + 1) * lengths[index] > budget:
            groups.append([])
        groups[-1].append(index)
    return groups
