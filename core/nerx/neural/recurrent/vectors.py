"""Pretrained word vectors, from GloVe's text format."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated

import numpy as np
from msgspec import Meta

from nerx.base.arrays import Floats
from nerx.base.errors import NerxError, Origin
from nerx.base.files import Encodings, display_name, read_lines
from nerx.base.yamlfile import Section
from nerx.linking.vectors import WordVectors
from nerx.text.nodes import Part

_LONGEST_WORD = 40  # longer ones are web addresses, and would widen the whole stored array


@dataclass
class Vectors(Part):
    """Word vectors for the networks that name this node."""

    file: Path  # in GloVe's text format, or the .npz table that a model folder keeps of it
    most: Annotated[int, Meta(ge=1)] = 100_000  # words, from the top of a text file

    def read(self, encodings: Encodings) -> Mapping[str, Section]:
        stored = self.file.suffix == ".npz"
        self.table = (
            WordVectors.load(self.file) if stored else read_glove(self.file, encodings, self.most)
        )
        return {}

    def needs(self) -> Iterable[str]:
        return ()

    def keep_file(self, path: Path, copy: Path) -> Path:
        self.table.save(copy := copy.with_suffix(".npz"))
        return copy


def read_glove(path: Path, encodings: Encodings, most: int) -> WordVectors:
    """A word and its numbers on each line. Of words that differ only in case, the first counts."""
    rows: dict[str, Floats] = {}
    width = 0
    for number, line in enumerate(read_lines(path, encodings), 1):
        cells = line.split()
        # word2vec and fastText write the same format, under a line with the table's shape.
        if not cells or (not rows and len(cells) == 2 and "".join(cells).isdigit()):
            continue
        width = width or len(cells) - 1
        try:
            vector = np.array(cells[-width:], np.float32)
        except ValueError:
            vector = np.empty(0, np.float32)
        # GloVe's larger files have a few words that are spaces or hold some. No token is like them.
        fits = len(cells) == width + 1 or line[0].isspace() or _is_phrase(cells[:-width])
        if not (width and fits and len(vector) == width and np.isfinite(vector).all()):
            cause = f"this is not a word and {width or 'its'} numbers, as in GloVe's text format."
            remedy = "Write one word a line, with spaces between its numbers."
            raise NerxError(f"{cause} {remedy}", Origin(display_name(path), number))
        if len(cells) == width + 1 and len(cells[0]) <= _LONGEST_WORD and vector.any():
            rows.setdefault(cells[0].casefold(), vector / np.linalg.norm(vector))
        if len(rows) == most:
            break
    if not rows:
        raise NerxError("there is no word vector here. Name a file in GloVe's text format.", path)
    vectors = np.array(list(rows.values()))
    # Rounded now as they will be stored, so that a stored model tags as it did when trained.
    return WordVectors(list(rows), np.round(vectors * (127 / np.abs(vectors).max())))


def _is_phrase(words: list[str]) -> bool:
    return len(words) > 1 and not words[-1].lstrip("-").replace(".", "", 1).isdigit()
