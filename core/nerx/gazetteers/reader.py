"""Reading a gazetteer file: a table with a header, or a plain list."""

import re
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import msgspec

from nerx.base.errors import Faults, NerxError, Origin, unknown
from nerx.base.files import Encodings, read_lines
from nerx.base.tables import is_comment, read_table
from nerx.gazetteers.entries import ANY_LABEL, MAX_BONUS, MAX_PRIORITY, Action, Entry

_DEFAULT = re.compile(r"# +(label|action|priority|bonus|case): *([^\s,;]+)[\s,;]*", re.IGNORECASE)
_MOST_FAULTS = 20


def read_gazetteer(path: Path, encodings: Encodings, defaults: Mapping[str, str]) -> list[Entry]:
    """`defaults` fill the cells that neither a row nor a `# column: value` line gives."""
    table = read_table(read_lines(path, encodings), "term", multiline=False)
    above = list(table.above)
    stated = {m[1].lower(): m[2] for m in map(_DEFAULT.fullmatch, above) if m}
    header = [name.lower() for name in table.header] or ["term"]
    rows = table.rows if table.header else _listed_terms(above, path)
    has_labels = "label" in header or "label" in stated
    defaults = (
        {**defaults, **stated} if has_labels else {"label": _stem(path), **defaults, **stated}
    )

    entries, faults = [], Faults()
    term_at, width = header.index("term"), len(header)
    others = [name for name in header if name != "term"]
    models: dict[tuple[str, ...], Entry] = {}  # most rows differ in their term alone
    for line, cells in rows:
        if is_comment(cells[0]):
            continue
        if len(cells) != width:
            if any(map(str.strip, cells[width:])):
                cause = f"{len(cells)} cells, but the header has {width}. Remove the extra ones."
                faults.add(cause, Origin(path, line))
            cells = [*cells, *[""] * width][:width]
        term = cells.pop(term_at).strip()
        try:
            if (model := models.get(key := tuple(cells))) is None:
                given = {n: c.strip() for n, c in zip(others, cells, strict=True) if c.strip()}
                model = models[key] = _model_entry({**defaults, **given}, path)
            if not term:
                raise NerxError("the term is empty. Fill it in or remove the row.")
            entries.append(msgspec.structs.replace(model, term=term, line=line))
        except NerxError as error:
            faults.add(str(error), Origin(path, line))
        if len(faults.messages) >= _MOST_FAULTS:
            break
    faults.raise_any()
    return entries


def _stem(path: Path) -> str:
    return Path(path.name.removesuffix(".gz")).stem


def _listed_terms(lines: Iterable[str], path: Path) -> Iterator[tuple[int, list[str]]]:
    is_csv = ".csv" in path.suffixes
    for number, line in enumerate(lines, 1):
        term = line.strip()
        if term and not is_comment(line):
            if "\t" in term or (is_csv and re.search("[,;]", term)):
                cause = "there are columns, but no header. Add a first row with 'term' and 'label'."
                raise NerxError(cause, Origin(path, number))
            yield number, [term]


def _model_entry(cells: dict[str, str], path: Path) -> Entry:
    entry = Entry(
        "", "", path=path, source=f"gazetteer:{path.name}", identifier=cells.pop("id", None)
    )
    entry.action = Action[_choice(cells, "action", Action.__members__)]
    entry.exact_case = _choice(cells, "case", ("ignore", "exact")) == "exact"
    entry.priority = _number(cells, "priority", int, MAX_PRIORITY, 0)
    entry.bonus = _number(cells, "bonus", float, MAX_BONUS, entry.bonus)
    entry.label = cells.pop("label", ANY_LABEL)
    if entry.label == ANY_LABEL and entry.action != Action.ban:
        raise NerxError("the label is missing. Put one in the row, after a separator.")
    entry.columns = cells or None
    return entry


def _choice(cells: dict[str, str], column: str, choices: Iterable[str]) -> str:
    value = cells.pop(column).lower()
    if value not in choices:
        raise NerxError(unknown(column, value, choices))
    return value


def _number(cells: dict[str, str], column: str, kind: type, limit: float, default: Any) -> Any:
    if (cell := cells.pop(column, None)) is None:
        return default
    try:
        value = float(cell.replace(",", ".") if kind is float else cell)
        if abs(value) <= limit and kind(value) == value:
            return kind(value)
    except ValueError:
        pass
    wanted = "a whole number" if kind is int else "a number"
    raise NerxError(
        f"'{cell}' is no {column}. Write {wanted} between -{limit:.0f} and {limit:.0f}."
    )
