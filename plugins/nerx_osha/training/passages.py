"""Model-labelled passages from sections that the corpus lacks. Only their labels are kept here."""

import csv
import zlib
from collections import Counter
from pathlib import Path

from nerx.plugin import Doc, Encodings, NerxError, Span, read_text

LABELS = Path(__file__).with_name("passages.tsv")


def read_passages(data: Path, split: str) -> list[Doc]:
    """The split "train" or "outside". They share no section."""
    with LABELS.open(encoding="utf-8", newline="") as file:
        rows = [row for row in csv.DictReader(file, delimiter="\t") if row["split"] == split]
    return [_passage(row, data / "osha" / "text" / f"{row['section']}.txt") for row in rows]


def _passage(row: dict[str, str], path: Path) -> Doc:
    lines = read_text(path, Encodings()).split("\n")
    first, last = map(int, row["lines"].split("-"))
    text = "\n".join(lines[first - 1 : last])
    if zlib.crc32(text.encode()) != int(row["crc32"], 16):
        raise NerxError(
            f"lines {row['lines']} are not those labelled. Use the original file.", path
        )
    cells = [[*cell.split(":"), ""] for cell in row["spans"].split()]
    counts = Counter(cell[3] for cell in cells)
    chains = {name: i for i, name in enumerate(n for n in counts if n and counts[n] > 1)}
    spans = []
    for start, end, label, name, *_ in cells:
        span = Span(
            int(start), int(end), label, text[int(start) : int(end)], chain=chains.get(name)
        )
        if "+" in name:
            span.identifiers = name.split("+")
        else:
            span.identifier = name or None
        spans.append(span)
    fields = {"section": row["section"], "heading": lines[0]}
    return Doc(text, spans, f"{row['section']}:{row['lines']}", fields)
