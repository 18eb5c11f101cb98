"""A tagged document as a report: its marked text, its spans and its chains."""

from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass

from nerx.formats.writers import Writer
from nerx.reports.blocks import Block, Heading, Listing, Marked, Note, Row
from nerx.reports.screen import drawn
from nerx.text.document import Doc, Span


@dataclass
class TableWriter(Writer):
    colour: bool = False

    def render(self, doc: Doc) -> str:
        return drawn(document_blocks(doc), colour=self.colour)


def document_blocks(doc: Doc) -> Iterator[Block]:
    if doc.id is not None:
        yield Heading(str(doc.id))
    yield Marked(doc.text, doc.spans)
    headers = ("Label", ">Start", ">End", ">Score", "Source", ">Chain", "Text")
    yield Listing(headers, list(map(_row, doc.spans))) if doc.spans else Note("No entities.")
    if chains := list(_chains(doc.spans)):
        yield Listing(("Label", ">Chain", ">Mentions", "Identifier"), chains, "Chains")


def span_notes(span: Span) -> list[str]:
    """Its identifiers and its plugin's own fields, a line each."""
    fields = {"identifier": span.identifier, "identifiers": span.identifiers, **span.fields}
    idle: tuple[object, ...] = (None, "", [], {}, span.text)
    return [f"{name}: {_worded(value)}" for name, value in fields.items() if value not in idle]


def _worded(value: object, nested: bool = False) -> str:
    if isinstance(value, dict) and {"start", "end", "text"} <= value.keys():  # a span in a span
        own = [str(v) for k, v in value.items() if k not in ("start", "end") and v != value["text"]]
        return f"{value['text']} ({', '.join(own)})" if own else str(value["text"])
    if isinstance(value, dict):
        text = ", ".join(f"{k}={_worded(v, True)}" for k, v in value.items() if v is not None)
    elif isinstance(value, list | tuple):
        text = ", ".join(_worded(item, True) for item in value)
    else:
        return str(value)
    return f"({text})" if nested else text


def _row(span: Span) -> Row:
    score = "" if span.score is None else f"{span.score:.2f}"
    chain = "" if span.chain is None else span.chain
    cells = (span.label, span.start, span.end, score, span.source or "", chain)
    return Row(cells, span.text, span_notes(span))


def _chains(spans: list[Span]) -> Iterator[Row]:
    chains = defaultdict(list)
    for span in spans:
        if span.chain is not None:
            chains[span.chain].append(span)
    for number, mentions in sorted(chains.items()):
        first = mentions[0]
        spellings = dict.fromkeys(" ".join(span.text.split()) for span in mentions)
        name = first.identifier or first.text
        yield Row((first.label, number, len(mentions)), name, [" · ".join(spellings)])
