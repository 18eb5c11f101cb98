"""Tables of texts: a document for each row, with the other columns as its fields."""

import datetime
from collections.abc import Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path
from typing import Any

from nerx.base.errors import NerxError, OnError, Origin, unknown
from nerx.base.tables import HEADER_WITHIN, SEPARATORS, read_table, split_row
from nerx.formats.office import opening
from nerx.formats.records import record_doc
from nerx.text.document import Doc


def read_csv(lines: Iterator[str], name: str, column: str, on_error: OnError) -> Iterator[Doc]:
    table = read_table(lines, column)
    if table.header:
        yield from _docs(table.header, table.rows, name, column, on_error)
    elif top := [line for line in islice(table.above, 5) if line.strip()]:
        rows = [split_row(line, separator) for line in top for separator in SEPARATORS]
        widest = max(rows, key=len)
        raise _no_column(column, widest, name)


def read_workbook(path: Path, column: str, on_error: OnError) -> Iterator[Doc]:
    """Every sheet that has the column."""
    from python_calamine import CalamineWorkbook

    with opening(path):
        book = CalamineWorkbook.from_path(path)
        sheets = [
            book.get_sheet_by_name(name, load_merged_cells=False) for name in book.sheet_names
        ]
    found, widest = False, list[str]()
    for sheet in (sheet for sheet in sheets if sheet.height):
        numbered = enumerate(([*map(_cell, row)] for row in sheet.iter_rows()), 1)
        rows = ((number, row) for number, row in numbered if any(str(c).strip() for c in row))
        for _, row in islice(rows, HEADER_WITHIN):
            header = [str(cell).strip() for cell in row]
            widest = max(widest, [*filter(None, header)], key=len)
            if column.casefold() in map(str.casefold, header):
                found = True
                yield from _docs(header, rows, f"{path}[{sheet.name}]", column, on_error)
                break
    if widest and not found:
        raise _no_column(column, widest, str(path))


def _cell(value: Any) -> Any:
    if isinstance(value, float) and value.is_integer():
        return int(value)
    return (
        str(value)
        if isinstance(value, datetime.date | datetime.time | datetime.timedelta)
        else value
    )


def _no_column(column: str, header: Iterable[str], name: str) -> NerxError:
    choices = (cell.strip()[:40] for cell in header)
    return NerxError(f"{unknown('column', column, choices)} Name one with --column.", name)


def _docs(
    header: list[str],
    rows: Iterable[tuple[int, Sequence[Any]]],
    name: str,
    column: str,
    on_error: OnError,
) -> Iterator[Doc]:
    keys: list[str] = []
    for number, title in enumerate(header, 1):
        key = {"id": "id", column.casefold(): column}.get(title.casefold(), title)
        keys.append(f"{key} {number}" if key in keys else key or f"column {number}")
    unnamed = [key for key, title in zip(keys, header, strict=True) if not title]
    for number, cells in rows:
        origin = Origin(name, number)
        if len(cells) > len(keys) and any(map(str.strip, cells[len(keys) :])):
            cause = f"{len(cells)} cells, but the header has {len(keys)}."
            on_error(NerxError(f"{cause} Put quotes around a cell with the separator.", origin))
            continue
        record = dict.fromkeys(keys, "") | dict(zip(keys, cells, strict=False))
        record[column] = str(record[column])
        for key in unnamed:
            if record[key] == "":
                del record[key]
        yield record_doc(record, column, origin)
