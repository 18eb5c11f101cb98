"""What a report is made of, so that it is written once for the terminal and for HTML."""

import unicodedata
import zlib
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import regex

from nerx.text.document import Span

COLOURS = 9
_LEFT_TO_RIGHT, _RIGHT_TO_LEFT = "\u200e", "\u200f"
_QUOTED_OR_LAST_LETTER = regex.compile(r"(?<!\w)'(.+?)'(?!\w)|[\p{bc=R}\p{bc=AL}](?=:? [0-9]|$)")


@dataclass
class Heading:
    text: str


@dataclass
class Note:
    text: str


@dataclass
class Marked:
    """A text with spans, which are in order and apart."""

    text: str
    spans: Sequence[Span]

    def pieces(self) -> Iterator[tuple[str, Span | None]]:
        reached = 0
        for span in self.spans:
            start = max(span.start, reached)
            yield self.text[reached:start], None
            yield self.text[start : span.end], span
            reached = max(span.end, reached)
        yield self.text[reached:], None


class Row(NamedTuple):
    """Users' words stand last: there, neither their direction nor their width moves a column."""

    cells: Sequence[object]
    text: str
    notes: Sequence[str] = ()  # lines under the text


@dataclass
class Listing:
    """A table. A header that starts with ">" is aligned to the right. "Label" is coloured."""

    headers: Sequence[str]
    rows: Sequence[Row]
    title: str = ""

    def columns(self) -> list[tuple[str, list[str]]]:
        """The headers and cells of all columns but the last, without those that are empty."""
        columns = zip(*(map(str, row.cells) for row in self.rows), strict=True)
        pairs = zip(self.headers, map(list, columns), strict=False)
        return [(header, cells) for header, cells in pairs if any(cells)]


Block = Heading | Note | Marked | Listing


def label_colours(blocks: Iterable[Block]) -> dict[str, int]:
    """A label keeps its colour from text to text, unless another one here has taken it."""
    labels = set[str]()
    for block in blocks:
        if isinstance(block, Marked):
            labels.update(span.label for span in block.spans)
        elif isinstance(block, Listing) and block.headers[0] == "Label":
            labels.update(str(row.cells[0]) for row in block.rows)
    colours: dict[str, int] = {}
    for label in sorted(labels):
        own = zlib.crc32(label.encode(errors="replace"))
        choices = [(own + step) % COLOURS for step in range(COLOURS)]
        colours[label] = min(choices, key=Counter(colours.values()).__getitem__)
    return colours


def right_to_left(text: str) -> bool:
    """By most of the letters, as a Persian sentence may well start with a Latin name."""
    if text.isascii() or text.startswith(_LEFT_TO_RIGHT):
        return False
    kinds = Counter(map(unicodedata.bidirectional, text[:2000]))
    return kinds["R"] + kinds["AL"] > kinds["L"]


def prose(text: str) -> str:
    """Our own words run left to right, whatever Persian they quote, which keeps its own order."""

    def guarded(match: regex.Match[str]) -> str:
        if not match[1]:  # else the numbers after it would join the word, and swap places
            return match[0] + _LEFT_TO_RIGHT
        mark = _RIGHT_TO_LEFT * right_to_left(match[1])
        return f"'{mark}{match[1]}{mark}'"

    if text.isascii():
        return text
    return _LEFT_TO_RIGHT * right_to_left(text) + _QUOTED_OR_LAST_LETTER.sub(guarded, text)
