"""Tagged documents as text, one at a time, so that output streams and workers can write it."""

from abc import ABC, abstractmethod
from bisect import bisect_left, bisect_right
from dataclasses import dataclass

import msgspec

from nerx.models.tags import tags_from_spans
from nerx.text.document import Doc

_encode = msgspec.json.Encoder().encode


class Writer(ABC):
    """`opening` and `closing` surround the documents, if there are any."""

    opening = ""
    closing = ""

    @abstractmethod
    def render(self, doc: Doc) -> str: ...


class JsonLinesWriter(Writer):
    def render(self, doc: Doc) -> str:
        return _encode(doc.record()).decode() + "\n"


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
