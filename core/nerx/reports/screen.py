"""Blocks in the terminal, wrapped so that no word, cluster or line of Persian is torn."""

from collections.abc import Iterable, Iterator
from functools import lru_cache

import regex
from rich.cells import cell_len
from rich.console import Console, ConsoleOptions
from rich.segment import Segment
from rich.style import Style

from nerx.reports.blocks import (
    Block,
    Heading,
    Listing,
    Marked,
    Note,
    label_colours,
    right_to_left,
)
from nerx.reports.terminal import printable

Line = list[Segment]

OPEN, CLOSE = "⟦", "⟧"
_RIGHT_TO_LEFT_MARK = "\u200f"
_GAP = "  "
_LEAST_WIDTH = 24  # of the last column
_BOLD, _DIM = Style(bold=True), Style(dim=True)
_COLOURS = [Style(color=f"color({number})") for number in (166, 5, 2, 3, 6, 1, 33, 135, 30)]
_CLUSTER = r"(?:\p{InSC=Invisible_Stacker}\p{L}|[\p{M}\p{Cf}])*"
_UNSPACED = r"[\p{Line_Break=SA}\p{Han}\p{Hiragana}\p{Katakana}]"
# What a line may not end inside: a word, or one syllable of a script without spaces.
_UNITS = regex.compile(
    rf"\n|[\p{{Ps}}\p{{Pi}}]*(?:{_UNSPACED}{_CLUSTER}[\p{{Pe}}\p{{Pf}}\p{{Po}}]*"
    rf"|(?:(?!{OPEN}?{_UNSPACED})[^ \n]{_CLUSTER}){{1,{_LEAST_WIDTH}}}) *| +|."
)
_SPACING_MARKS = regex.compile(r"\p{Mc}")


@lru_cache(maxsize=10_000)
def width_of(text: str) -> int:
    """Terminals give a cell to a vowel sign that stands beside its letter. Rich may give none."""
    bare, marks = _SPACING_MARKS.subn("", text)
    return cell_len(bare) + marks


def wrap(pieces: Iterable[tuple[str, Style | None]], width: int) -> Iterator[Line]:
    shown = [Segment(printable(text).replace("\t", " "), style) for text, style in pieces]
    text = "".join(segment.text for segment in shown)
    # Without marks at its ends, a bracket or full stop there would be drawn on the wrong side.
    guard = [Segment(_RIGHT_TO_LEFT_MARK)] if right_to_left(text) else []
    waiting, offset = shown[::-1], 0
    for start, end in _line_extents(text, width):
        line: Line = []
        while waiting and offset < end:
            part, style, _ = waiting[-1]
            line.append(Segment(part[max(start - offset, 0) : end - offset], style))
            if offset + len(part) > end:
                break
            offset += len(waiting.pop().text)
        yield [*guard, *line, *guard] if start < end else []


def _line_extents(text: str, width: int) -> Iterator[tuple[int, int]]:
    start = end = used = 0
    if "\n" not in text and 2 * len(text) <= width:
        end = len(text)
    else:
        for match in _UNITS.finditer(text):
            unit = match[0]
            ink = unit.rstrip(" \n")
            if unit == "\n" or (used and ink and used + width_of(ink) > width):
                yield start, end
                start = end = match.start() + (unit == "\n")
                used = 0
            if unit != "\n":
                used += width_of(unit)
                end = match.start() + len(ink) if ink else end
    if start < end or not text:
        yield start, end


class Screen:
    """A rich renderable of some blocks."""

    def __init__(self, blocks: Iterable[Block]) -> None:
        self.blocks = list(blocks)
        self.styles = {k: _COLOURS[colour] for k, colour in label_colours(self.blocks).items()}

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> Iterator[Segment]:
        for block in self.blocks:
            for line in self._lines(block, options.max_width):
                yield from line
                yield Segment.line()
            if not isinstance(block, Heading):
                yield Segment.line()

    def _lines(self, block: Block, width: int) -> Iterator[Line]:
        match block:
            case Heading(text):
                return wrap([(text, _BOLD)], width)
            case Note(text):
                return wrap([(text, None)], width)
            case Marked():
                return wrap(self._marks(block), width)
            case Listing():
                return self._table(block, width)

    def _marks(self, marked: Marked) -> Iterator[tuple[str, Style | None]]:
        """No label stands in the text, where it would reorder words that run right to left."""
        for text, span in marked.pieces():
            yield (f"{OPEN}{text}{CLOSE}", self.styles[span.label]) if span else (text, None)

    def _table(self, listing: Listing, width: int) -> Iterator[Line]:
        columns = [self._column(header, cells) for header, cells in listing.columns()]
        indent = sum(column[0].cell_length for column in columns)
        crowded = width - indent < _LEAST_WIDTH
        margin = Segment(" " * (len(_GAP) if crowded else indent))
        room, last = width - margin.cell_length, listing.headers[-1]
        if listing.title:
            yield from wrap([(listing.title, _BOLD)], width)
        yield [*(column[0] for column in columns), Segment("" if crowded else last, _DIM)]
        yield [Segment("─" * width, _DIM)]
        for number, row in enumerate(listing.rows, 1):
            lead = [column[number] for column in columns]
            lines = list(wrap([(" ".join(row.text.split()), None)], room))
            lines += (line for note in row.notes for line in wrap([(note, _DIM)], room))
            yield lead if crowded else lead + lines.pop(0)
            yield from ([margin, *line] for line in lines)

    def _column(self, header: str, cells: list[str]) -> Line:
        texts = [" ".join(printable(cell).split()) for cell in (header.removeprefix(">"), *cells)]
        widest, column = max(map(width_of, texts)), []
        styles = [_DIM, *(self.styles.get(cell) if header == "Label" else None for cell in cells)]
        for text, style in zip(texts, styles, strict=True):
            padding = " " * (widest - width_of(text))
            column.append(
                Segment((padding + text if header[0] == ">" else text + padding) + _GAP, style)
            )
        return column
