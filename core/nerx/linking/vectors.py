"""A small table of word vectors."""

import zipfile
from collections.abc import Iterable, Sequence
from pathlib import Path

import numpy as np

from nerx.base.arrays import Floats
from nerx.base.errors import NerxError


class WordVectors:
    """An .npz file of `words`, in lower case, and `vectors`, with a row for each."""

    def __init__(self, words: Sequence[str] = (), vectors: Floats | None = None) -> None:
        self.rows = {word: row for row, word in enumerate(words)}
        self.vectors = np.zeros((0, 1), np.float32) if vectors is None else vectors

    @classmethod
    def load(cls, path: Path | None) -> "WordVectors":
        if path is None:
            return cls()
        try:
            with np.load(path, allow_pickle=False) as arrays:
                return cls(arrays["words"].tolist(), arrays["vectors"])
        except (OSError, ValueError, KeyError, EOFError, TypeError, zipfile.BadZipFile):
            cause = "this is no table of vectors. Name an .npz file with 'words' and 'vectors'."
            raise NerxError(cause, path) from None

    def save(self, path: Path) -> None:
        """With one byte for each number."""
        scaled = np.round(self.vectors * (127 / np.abs(self.vectors).max())).astype(np.int8)
        np.savez_compressed(path, words=np.array(list(self.rows)), vectors=scaled)

    def mean(self, words: Iterable[str]) -> Floats:
        """Of unit length, so that a dot product is a cosine. It is zero if no word is known."""
        total = np.zeros(self.vectors.shape[1], np.float32)
        for word in words:
            if word in self.rows:
                total += self.vectors[self.rows[word]]
        return total / (float(total @ total) ** 0.5 or 1)
