"""Tables as people and spreadsheets save them: any usual separator, and rows above the header."""

import csv
import itertools
import sys
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

from nerx.base.errors import NerxError, Origin

SEPARATORS = "\t,;"
_HEADER_WITHIN = 50

csv.field_size_limit(min(sys.maxsize, 2**31 - 1))


@dataclass
class Table:
    """`header` is empty, and `above` holds every line, when no row names the wanted column."""

    above: Iterable[str]
    header: list[str]
    rows: Iterator[tuple[int, list[str]]]  # each with the number of its first line


def read_table(lines: Iterator[str], column: str, name: str, *, multiline: bool = True) -> Table:
    """Find the header, the first row with a cell called `column`, in any case."""
    above: list[str] = []
    for line in itertools.islice(lines, _HEADER_WITHIN):
        for separator in SEPARATORS:
            header = [cell.strip() for cell in split_row(line, separator)]
            if column.casefold() in map(str.casefold, header) and not is_comment(line):
                first = len(above) + 2
                if len(header) == 1 or not multiline:
                    rows = _single_line_rows(lines, separator, first)
                else:
                    rows = _quoted_rows(lines, separator, first, name)
                return Table(above, header, rows)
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
            return next(csv.reader([line], delimiter=separator, strict=True))
        except csv.Error:
            pass
    return line.split(separator)


def _single_line_rows(
    lines: Iterator[str], separator: str, first: int
) -> Iterator[tuple[int, list[str]]]:
    for number, line in enumerate(lines, first):
        if line.strip(separator + ' "\r\n'):
            yield number, split_row(line, separator)


def _quoted_rows(
    lines: Iterator[str], separator: str, first: int, name: str
) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(lines, delimiter=separator, strict=True)
    number = first
    try:
        for cells in reader:
            if any(map(str.strip, cells)):
                yield number, cells
            number = first + reader.line_num
    except csv.Error as error:
        cause = f'a quote is out of place ({error}). Quote the whole cell, and write "" inside it.'
        raise NerxError(cause, Origin(name, number)) from None
