"""Blocks in the terminal, wrapped so that no word, cluster or line of Persian is torn."""

from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

import regex
from rich.cells import cell_len
from rich.segment import Segment, Segments
from rich.style import Style

from nerx.reports.blocks import (
    Block,
    Heading,
    Listing,
    Marked,
    Note,
    label_colours,
    prose,
    right_to_left,
)
from nerx.reports.terminal import console, printable

Line = list[Segment]
Piece = tuple[str, Style | None]

OPEN, CLOSE = "⟦", "⟧"
# Without these around it, a Persian line is reordered by a Latin word, or by a bracket at its end.
_ISOLATE, _POP = "\u2067", "\u2069"
_GAP, _LINE_END = "  ", Segment.line()
_LEAST_WIDTH = 24  # of a column that text is wrapped in
_BOLD, _DIM = Style(bold=True), Style(dim=True)
_COLOURS = [Style(color=f"color({number})") for number in (166, 5, 2, 3, 6, 1, 33, 135, 30)]
_CLUSTER = r"(?:\p{InSC=Invisible_Stacker}\p{L}|[\p{M}\p{Cf}])*"
_UNSPACED = r"[\p{Line_Break=SA}\p{Han}\p{Hiragana}\p{Katakana}]"
# What a line may not end inside: a word, or one syllable of a script without spaces.
_UNITS = regex.compile(
    rf"[\p{{Ps}}\p{{Pi}}]*(?:{_UNSPACED}{_CLUSTER}[\p{{Pe}}\p{{Pf}}\p{{Po}}]*"
    rf"|(?:(?!{OPEN}?{_UNSPACED})[^ ]{_CLUSTER}){{1,{_LEAST_WIDTH}}}) *| +|."
)
_SPACING_MARKS = regex.compile(r"\p{Mc}")


@lru_cache(maxsize=10_000)
def width_of(text: str) -> int:
    """Terminals give a cell to a vowel sign that stands beside its letter. Rich may give none."""
    bare, marks = _SPACING_MARKS.subn("", text)
    return cell_len(bare) + marks


def wrap(pieces: Iterable[Piece], width: int, *, flush_right: bool = False) -> list[Line]:
    """With `flush_right`, a paragraph that runs right to left starts at the right margin."""
    shown = (Segment(printable(text).replace("\t", " "), style) for text, style in pieces)
    lines = []
    for paragraph in Segment.split_lines(shown):
        text = "".join(segment.text for segment in paragraph)
        if text.isascii() and len(text) <= width:
            lines.append(paragraph)
            continue
        rtl = right_to_left(text)
        # Terminals drop a direction sign in the first column, so at least a space comes before it.
        extents = list(_line_extents(text, width - (rtl and flush_right)))
        for (start, end), line in zip(extents, _cut(paragraph, extents), strict=True):
            padding = " " * (width - width_of(text[start:end])) if flush_right and rtl else ""
            lines.append([Segment(padding + _ISOLATE), *line, Segment(_POP)] if rtl else line)
    return lines or [[]]


def _line_extents(text: str, width: int) -> Iterator[tuple[int, int]]:
    start, end, used = 0, len(text), 0
    for match in _UNITS.finditer(text) if 2 * len(text) > width else ():
        if ink := match[0].rstrip(" "):
            if used and used + width_of(ink) > width:
                yield start, min(end, match.start())
                start, used = match.start(), 0
            end = match.start() + len(ink)
        used += width_of(match[0])
    yield start, end


def _cut(paragraph: Line, extents: Iterable[tuple[int, int]]) -> Iterator[Line]:
    waiting, offset = paragraph[::-1], 0
    for start, end in extents:
        line: Line = []
        while waiting and offset < end:
            part, style, _ = waiting[-1]
            line.append(Segment(part[max(start - offset, 0) : end - offset], style))
            if offset + len(part) > end:
                break
            offset += len(waiting.pop().text)
        yield line


def drawn(blocks: Iterable[Block], *, colour: bool) -> str:
    """As wide as the terminal. Only colour needs rich's printing, which is slow."""
    terminal = console()
    segments = _Screen(blocks).segments(terminal.width)
    if not colour:
        return "".join(segment.text for segment in segments)
    with terminal.capture() as capture:
        terminal.print(Segments(segments), crop=False)
    return capture.get()


class _Screen:
    def __init__(self, blocks: Iterable[Block]) -> None:
        self.blocks = list(blocks)
        self.styles = {k: _COLOURS[colour] for k, colour in label_colours(self.blocks).items()}

    def segments(self, width: int) -> Iterator[Segment]:
        for block in self.blocks:
            for line in self._lines(block, width):
                yield from line
                yield _LINE_END
            if not isinstance(block, Heading):
                yield _LINE_END

    def _lines(self, block: Block, width: int) -> Iterable[Line]:
        match block:
            case Heading(text):
                return wrap([(prose(text), _BOLD)], width)
            case Note(text):
                return wrap([(prose(text), None)], width)
            case Marked():
                return wrap(self._marks(block), width, flush_right=True)
            case Listing():
                return self._table(block, width)

    def _marks(self, marked: Marked) -> Iterator[Piece]:
        """No label stands in the text, where it would reorder words that run right to left."""
        for text, span in marked.pieces():
            yield (f"{OPEN}{text}{CLOSE}", self.styles[span.label]) if span else (text, None)

    def _table(self, listing: Listing, width: int) -> Iterator[Line]:
        columns = [self._column(header, cells) for header, cells in listing.columns()]
        indent = sum(column[0].cell_length for column in columns)
        crowded = width - indent < _LEAST_WIDTH
        margin = _GAP if crowded else " " * indent

        def row(number: int, text: str, style: Style | None, notes: Sequence[str]) -> list[Line]:
            """In a crowded table, what does not fit beside the cells goes under them."""
            lead = [column[number] for column in columns]
            pieces = [(" ".join(text.split()), style), *((prose(note), _DIM) for note in notes)]
            lines = [line for piece in pieces for line in wrap([piece], width - len(margin))]
            if crowded and indent + width_of(pieces[0][0]) > width:
                top = wrap([cell[:2] for cell in lead], width)
            else:
                top = [lead + lines.pop(0)]
            return top + [[Segment(margin), *line] for line in lines]

        if listing.title:
            yield from wrap([(listing.title, _BOLD)], width)
        yield from row(0, listing.headers[-1], _DIM, ())
        yield [Segment("─" * width, _DIM)]
        for number, (_, text, notes) in enumerate(listing.rows, 1):
            yield from row(number, text, None, notes)

    def _column(self, header: str, cells: list[str]) -> Line:
        name, styles = header.removeprefix(">"), self.styles if header == "Label" else {}
        texts = {cell: prose(" ".join(printable(cell).split())) for cell in {name, *cells}}
        widest = max(map(width_of, texts.values()))
        for cell, text in texts.items():
            padding = " " * (widest - width_of(text))
            texts[cell] = (text + padding if name == header else padding + text) + _GAP
        return [Segment(texts[name], _DIM), *(Segment(texts[c], styles.get(c)) for c in cells)]
