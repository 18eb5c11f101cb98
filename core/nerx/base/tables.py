"""Tables as people and spreadsheets save them: any usual separator, and rows above the header."""

import csv
import itertools
from collections import deque
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

SEPARATORS = "\t,;"
HEADER_WITHIN = 50  # rows

csv.field_size_limit(2**31 - 1)


@dataclass
class Table:
    """`header` is empty, and `above` holds every line, when no row names the wanted column."""

    above: Iterable[str]
    header: list[str]
    rows: Iterator[tuple[int, list[str]]]  # each with the number of its first line


def read_table(lines: Iterator[str], column: str, *, multiline: bool = True) -> Table:
    """Find the header, the first row with a cell called `column`, in any case."""
    above: list[str] = []
    for line in itertools.islice(lines, HEADER_WITHIN):
        for separator in SEPARATORS:
            header = [cell.strip() for cell in split_row(line, separator)]
            if column.casefold() in map(str.casefold, header) and not is_comment(line):
                rows = _quoted_rows if multiline else _single_line_rows
                return Table(above, header, rows(lines, separator, len(above) + 2))
        above.append(line)
    return Table(itertools.chain(above, lines), [], iter(()))


def is_comment(line: str) -> bool:
    """A space must follow the sign, so that a hashtag or `#10 bar` stays data."""
    return line.startswith("# ") or line.strip() == "#"


def split_row(line: str, separator: str) -> list[str]:
    """The cells of one line. Quotes that do not pair up were typed as text, and stay."""
    line = line.rstrip("\r\n")
    if '"' in line:
        try:
            return next(csv.reader([line], delimiter=separator, strict=True, skipinitialspace=True))
        except csv.Error:
            pass
    return line.split(separator)


def _single_line_rows(
    lines: Iterator[str], separator: str, first: int
) -> Iterator[tuple[int, list[str]]]:
    blank = separator + ' "\r\n'
    for number, line in enumerate(lines, first):
        if line.strip(blank):
            yield number, split_row(line, separator)


def _quoted_rows(
    lines: Iterator[str], separator: str, number: int
) -> Iterator[tuple[int, list[str]]]:
    """A quoted cell may span lines. A stray quote must not swallow the rows after it."""
    taken: list[str] = []
    returned: deque[str] = deque()

    def feed() -> Iterator[str]:
        while line := returned.popleft() if returned else next(lines, ""):
            taken.append(line)
            yield line

    while True:
        try:
            for cells in csv.reader(
                feed(), delimiter=separator, strict=True, skipinitialspace=True
            ):
                if any(map(str.strip, cells)):
                    yield number, cells
                number += len(taken)
                taken.clear()
            return
        except csv.Error:
            yield number, split_row(taken[0], separator)
            number += 1
            returned.extendleft(reversed(taken[1:]))
            taken.clear()
