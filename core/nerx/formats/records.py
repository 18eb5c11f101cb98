"""JSON Lines: a record with `text`, and optionally `id`, `spans` and any other fields."""

from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any

import msgspec

from nerx.base.errors import NerxError, OnError, Origin, stop, unknown
from nerx.base.files import joined
from nerx.text.document import Doc, Span

_SPAN_KEYS = frozenset(Span.__struct_fields__) - {"fields"}
_decode = msgspec.json.Decoder().decode


def read_records(
    lines: Iterable[str], name: str, column: str = "text", on_error: OnError = stop
) -> Iterator[Doc]:
    """The records' own spans stay in `fields`, unread."""
    for value, origin in _values(iter(lines), name, on_error):
        try:
            if not isinstance(value, dict):
                raise NerxError('this is no JSON object. Write it as {"text": "..."}.', origin)
            doc = record_doc(value, column, origin)
        except NerxError as error:
            on_error(error)
        else:
            yield doc


def _values(lines: Iterator[str], name: str, on_error: OnError) -> Iterator[tuple[Any, Origin]]:
    """A value for each line, or each item of a list. A lone first `[` or `{` opens the file."""
    for number, line in enumerate(lines, 1):
        if number == 1 and line.strip() in ("[", "{"):
            line = joined(chain([line], lines), name)
        if line and not line.isspace():
            origin = Origin(name, number)
            try:
                value = _decode(line.removeprefix("\ufeff"))  # joined files keep their BOMs
            except (msgspec.DecodeError, RecursionError) as error:
                on_error(NerxError(f"{error}. Write one JSON object on each line.", origin))
                continue
            if isinstance(value, list):
                yield from ((item, Origin(f"{origin}[{i}]")) for i, item in enumerate(value))
            else:
                yield value, origin


def record_doc(record: dict[str, Any], column: str, origin: Origin | None) -> Doc:
    """A document that keeps the record's other fields. Without an id, it is named by its place."""
    if column not in record:
        raise NerxError(f"{unknown('field', column, record)} Name one with --column.", origin)
    text = record.pop(column) if column == "text" else record[column]
    if not isinstance(text, str):
        raise NerxError(f"'{column}' is not text. Make it a JSON string.", origin)
    if "text" in record:
        record["input_text"] = record.pop("text")
    return Doc(
        text,
        [],
        record.pop("id") if "id" in record else origin and str(origin),
        record,
        None,
        origin,
    )


def with_spans(doc: Doc) -> Doc:
    """Read and check the spans of a corpus record."""
    records = doc.fields.pop("spans", None)
    if not isinstance(records, list):
        raise NerxError("there is no list of 'spans'. Write [] for a text without any.", doc.origin)
    doc.spans = sorted((_span(r, doc) for r in records), key=lambda span: (span.start, span.end))
    return doc


def _span(record: Any, doc: Doc) -> Span:
    try:
        span = msgspec.convert(record, Span, strict=False)  # pandas writes 3 as 3.0
    except msgspec.ValidationError as error:
        raise NerxError(f"a span needs 'start', 'end' and 'label': {error}.", doc.origin) from None
    remedy = "Offsets count code points from 0, and the end is exclusive."
    if not 0 <= span.start < span.end <= len(doc.text):
        cause = f"span {span.start}-{span.end} is not within the {len(doc.text)} characters."
        raise NerxError(f"{cause} {remedy}", doc.origin)
    text = doc.text[span.start : span.end]
    if span.text not in ("", text):
        raise NerxError(
            f"span {span.start}-{span.end} is {text!r}, not {span.text!r}. {remedy}", doc.origin
        )
    if not span.label.strip():
        raise NerxError(
            f"span {span.start}-{span.end} has an empty label. Give it one.", doc.origin
        )
    span.text, span.fields = text, {k: v for k, v in record.items() if k not in _SPAN_KEYS}
    return span
