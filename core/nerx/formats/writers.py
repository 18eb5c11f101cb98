"""Tagged documents as text, one at a time, so that output streams and workers can write it."""

import csv
import io
import re
from abc import ABC, abstractmethod
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import msgspec

from nerx.models.tags import tags_from_spans
from nerx.text.document import Doc

_encode = msgspec.json.Encoder().encode
_SPAN_COLUMNS = ("start", "end", "label", "text", "score", "source", "identifier", "chain")
_SHORT_TEXT, _CONTEXT = 1000, 100  # characters
_FORMULA = re.compile(r"[\t\r]|\s*[-=+@－＝＋＠]")


class Writer(ABC):
    """`opening` and `closing` surround the documents, if there are any."""

    opening = ""
    closing = ""

    @abstractmethod
    def render(self, doc: Doc) -> str: ...

    def encode(self, doc: Doc) -> bytes:
        return self.render(doc).encode(errors="replace")


class JsonLinesWriter(Writer):
    def render(self, doc: Doc) -> str:
        return self.encode(doc).decode()

    def encode(self, doc: Doc) -> bytes:
        return _encode(doc.record()) + b"\n"


@dataclass
class ConllWriter(Writer):
    """A token and its BIO tag on each line, which `nerx train` reads back."""

    word_separator: str = " "

    def render(self, doc: Doc) -> str:
        tokens = doc.tokens
        starts, ends = [token.start for token in tokens], [token.end for token in tokens]
        extents = [
            (bisect_right(ends, s.start), bisect_left(starts, s.end), s.label) for s in doc.spans
        ]
        rows: list[str] = []
        reached = 0
        for token, tag in zip(tokens, tags_from_spans(extents, len(tokens)), strict=True):
            if rows and token.starts_sentence and tag[0] != "I":
                rows.append("\n")
            elif (
                rows
                and not self.word_separator
                and any(map(str.isspace, doc.text[reached : token.start]))
            ):
                # Where words are joined by nothing, a real space needs a row of its own.
                rows.append(f" \t{tag if tag[0] == 'I' else 'O'}\n")
            rows.append(f"{' '.join(token.text.split())}\t{tag}\n")
            reached = token.end
        return "".join(rows) + "\n" * bool(rows)


@dataclass
class CsvWriter(Writer):
    """A row for each span, or one for a document without any, as Excel opens it safely."""

    fields: Sequence[str] = ()  # of the input, each with a column. Any others go under `details`.

    def __post_init__(self) -> None:
        own = ("id", *_SPAN_COLUMNS, "details", "context")
        header = [*own, *(f"input_{name}" if name in own else name for name in self.fields)]
        self.opening = "\ufeff" + _csv([header])  # without the BOM, Excel misreads UTF-8

    def render(self, doc: Doc) -> str:
        passed = [doc.fields.get(name) for name in self.fields]
        others = {k: v for k, v in doc.fields.items() if k not in self.fields and k != "spans"}
        rows = []
        for record in [span.record() for span in doc.spans] or [{}]:
            start, end = record.get("start", 0), record.get("end", 0)
            around = slice(max(start - _CONTEXT, 0), end + _CONTEXT)
            context = doc.text if len(doc.text) <= _SHORT_TEXT else doc.text[around]
            cells = [record.pop(name, None) for name in _SPAN_COLUMNS]
            rows.append([doc.id, *cells, (others | record) or None, context, *passed])
        return _csv(rows)


def _csv(rows: Iterable[Iterable[object]]) -> str:
    stream = io.StringIO()
    csv.writer(stream).writerows([_inert(cell) for cell in row] for row in rows)
    return stream.getvalue()


def _inert(cell: object) -> object:
    """A leading apostrophe keeps a spreadsheet from running text as a formula."""
    if isinstance(cell, str):
        return "'" + cell if _FORMULA.match(cell) else cell
    return _encode(cell).decode() if isinstance(cell, dict | list) else cell
