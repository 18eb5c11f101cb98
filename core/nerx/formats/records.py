"""JSON Lines: a record with `text`, and optionally `id`, `spans` and any other fields."""

from collections.abc import Iterable, Iterator
from typing import Any

import msgspec

from nerx.base.errors import NerxError, OnError, Origin, stop, unknown
from nerx.text.document import Doc, Span

_SPAN_KEYS = frozenset(Span.__struct_fields__) - {"fields"}
_decode = msgspec.json.Decoder().decode


def read_records(
    lines: Iterable[str], name: str, column: str = "text", on_error: OnError = stop
) -> Iterator[Doc]:
    """The records' own spans stay in `fields`, unread."""
    for number, line in enumerate(lines, 1):
        if not line.isspace() and line:
            origin = Origin(name, number)
            try:
                doc = _doc(line, column, origin)
            except NerxError as error:
                on_error(error)
            else:
                yield doc


def _doc(line: str, column: str, origin: Origin) -> Doc:
    try:
        record = _decode(line.removeprefix("\ufeff"))  # files that were joined keep their BOMs
    except (msgspec.DecodeError, RecursionError) as error:
        raise NerxError(f"{error}. Write one JSON object on each line.", origin) from None
    if not isinstance(record, dict):
        raise NerxError('this is no JSON object. Write it as {"text": "..."}.', origin)
    return record_doc(record, column, origin)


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
        span = msgspec.convert(record, Span)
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
