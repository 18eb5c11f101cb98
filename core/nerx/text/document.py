"""What users hold: a document, its spans, and views of its tokens."""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass, field
from typing import TYPE_CHECKING, Any, NamedTuple

import msgspec

from nerx.base.errors import Origin

if TYPE_CHECKING:
    from nerx.text.batch import Batch

_OPTIONAL_KEYS = ("identifier", "identifiers", "chain")


class Span(msgspec.Struct, gc=False):
    """A mention: `doc.text[start:end]`. `score` is None where no model gave one."""

    start: int
    end: int
    label: str
    text: str = ""
    score: float | None = None
    source: str | None = None
    identifier: str | None = None
    identifiers: list[str] | None = None
    chain: int | None = None
    fields: dict[str, Any] = {}  # a plugin's own, such as `citation`

    def record(self) -> dict[str, Any]:
        record = {
            "start": self.start,
            "end": self.end,
            "label": self.label,
            "text": self.text,
            "score": self.score,
            "source": self.source,
        }
        if self.identifier or self.identifiers or self.chain is not None:
            record |= {k: v for k in _OPTIONAL_KEYS if (v := getattr(self, k)) is not None}
        return record | self.fields if self.fields else record


@dataclass
class Words:
    """The tokens that a corpus came with, and its columns for them, such as `pos` and `head`."""

    starts: list[int]
    ends: list[int]
    columns: dict[str, list[str]] = field(default_factory=dict)


class Piece(msgspec.Struct, frozen=True):
    """A document, or a chunk of a long one, as one of a batch's texts."""

    batch: Batch
    position: int  # in `batch.texts`
    shift: int  # added to an offset in `batch.text`, it gives the offset in the document

    @property
    def tokens(self) -> slice:
        return slice(*self.batch.text_bounds[self.position : self.position + 2].tolist())


class Token(NamedTuple):
    start: int
    end: int
    text: str
    norm: str
    starts_sentence: bool


@dataclass(slots=True)
class Doc:
    """A text, never changed, with its spans in order. `fields` are the input's other fields."""

    text: str
    spans: list[Span] = field(default_factory=list)
    id: Any = None
    fields: dict[str, Any] = field(default_factory=dict)
    words: Words | None = field(default=None, repr=False, compare=False)
    origin: Origin | None = field(default=None, repr=False, compare=False)
    pieces: list[Piece] = field(default_factory=list, repr=False, compare=False)

    @property
    def tokens(self) -> list[Token]:
        """The tokens of a tagged document, made anew on each use."""
        return list(self._tokens())

    def _tokens(self) -> Iterator[Token]:
        for piece in self.pieces:
            batch, tokens = piece.batch, piece.tokens
            for start, end, word, first in zip(
                (batch.starts[tokens] + piece.shift).tolist(),
                (batch.ends[tokens] + piece.shift).tolist(),
                batch.types[tokens].tolist(),
                batch.starts_sentence[tokens].tolist(),
                strict=True,
            ):
                yield Token(start, end, self.text[start:end], batch.lexicon.norms[word], first)

    def column(self, name: str) -> list[str | None]:
        """Each token's value of a feature that the graph computed, such as `pos`."""
        return [
            value
            for piece in self.pieces
            for value in piece.batch.columns[name].values(piece.tokens)
        ]

    def record(self) -> dict[str, Any]:
        """The JSON record that `nerx run` writes."""
        record = {} if self.id is None else {"id": self.id}
        record["text"] = self.text
        record.update(self.fields)
        record["spans"] = [span.record() for span in self.spans]
        return record

    def __reduce__(self) -> tuple[type[Doc], tuple[Any, ...]]:
        # Pieces hold a whole batch and a thread's word cache, which must not travel.
        return Doc, (self.text, self.spans, self.id, self.fields, self.words, self.origin)
