"""Blocks as one page that needs no other file, and runs no script."""

from collections.abc import Iterable, Iterator
from html import escape
from itertools import groupby

from nerx.formats.writers import Writer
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
from nerx.reports.spans import document_blocks, span_notes
from nerx.reports.terminal import printable
from nerx.text.document import Doc, Span

_HUES = (25, 300, 130, 50, 185, 355, 220, 265, 160)
_STYLE = """
:root { color-scheme: light dark; --faint: color-mix(in srgb, CanvasText 62%, Canvas) }
body { font: 16px/1.5 system-ui, sans-serif; max-width: 60rem; margin: 2rem auto; padding: 0 1rem }
section + section { margin-top: 2.5rem }
h2 { font-size: 1rem; margin: 1.5rem 0 .5rem }
h2, p, td { overflow-wrap: anywhere }
.text { font-size: 1.15rem; line-height: 2.2; white-space: pre-wrap; margin: 0 0 .5rem }
mark, .label { color: inherit; background: hsl(var(--hue) 85% 55% / .25); border-radius: .25em }
mark, .label { padding: .1em .3em; box-decoration-break: clone }
mark { margin: 0 .08em; border-bottom: 2px solid hsl(var(--hue) 70% 48%) }
mark::after { content: attr(data-label); display: inline-block; unicode-bidi: plaintext;
  font: 600 .6em system-ui, sans-serif; margin-inline-start: .5em; vertical-align: .15em }
table { border-collapse: collapse; width: 100%; margin: 1rem 0; font-size: .92rem }
caption { text-align: left; font-weight: 600 }
th, td { text-align: left; vertical-align: baseline; padding: .25rem .6rem }
th { color: var(--faint); font-weight: 500; border-bottom: 1px solid }
td { border-bottom: 1px solid #8883 }
th, td:not(:last-child) { white-space: nowrap }
td:last-child { width: 100%; min-width: 12em }
.number { text-align: right; font-variant-numeric: tabular-nums }
small { display: block; color: var(--faint) }
"""
OPENING = f"""<!doctype html>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>nerx</title>
<style>{_STYLE}</style>
<main>
"""
CLOSING = "</main>\n"


class HtmlWriter(Writer):
    opening, closing = OPENING, CLOSING

    def render(self, doc: Doc) -> str:
        return section(document_blocks(doc))


def section(blocks: Iterable[Block]) -> str:
    blocks = list(blocks)
    hues = {k: f' style="--hue:{_HUES[colour]}"' for k, colour in label_colours(blocks).items()}
    return "\n".join(["<section>", *(x for b in blocks for x in _block(b, hues)), "</section>\n"])


def _safe(text: object) -> str:
    return escape(printable(text))


def _block(block: Block, hues: dict[str, str]) -> Iterator[str]:
    match block:
        case Heading(text):
            yield f"<h2>{_safe(prose(text))}</h2>"
        case Note(text):
            yield f"<p>{_safe(text)}</p>"
        case Marked():
            for rtl, lines in groupby(_lines(block, hues), key=lambda line: line[0]):
                body = "\n".join(markup for _, markup in lines)
                yield f'<p class="text" dir="{"rtl" if rtl else "ltr"}">{body}</p>'
        case Listing():
            yield from _table(block, hues)


def _lines(marked: Marked, hues: dict[str, str]) -> list[tuple[bool, str]]:
    """Whether each line runs right to left, and its markup. No line ends inside a span."""
    lines: list[tuple[list[str], list[str]]] = [([], [])]
    for text, span in marked.pieces():
        for number, part in enumerate([text] if span else printable(text).split("\n")):
            if number:
                lines.append(([], []))
            lines[-1][0].append(part)
            lines[-1][1].append(_mark(part, span, hues) if span else escape(part))
    return [(right_to_left("".join(text)), "".join(markup)) for text, markup in lines]


def _mark(text: str, span: Span, hues: dict[str, str]) -> str:
    # The label is drawn by the style sheet, so that copying and searching see only the text.
    label = span.label if span.chain is None else f"{span.label} #{span.chain}"
    title = _safe("\n".join(filter(None, [span.source, *span_notes(span)])))
    return (
        f'<mark data-label="{_safe(label)}" title="{title}"{hues[span.label]}>{_safe(text)}</mark>'
    )


def _table(listing: Listing, hues: dict[str, str]) -> Iterator[str]:
    def cell(tag: str, header: str, text: str) -> str:
        body = _safe(text)
        if header == "Label" and tag == "td" and text:
            body = f'<span class="label"{hues.get(text, "")}>{body}</span>'
        kind = ' class="number"' if header[0] == ">" else ""
        return f"<{tag}{kind}>{body}</{tag}>"

    columns = listing.columns()
    headers = [*(header for header, _ in columns), listing.headers[-1]]
    yield "<table>" + f"<caption>{_safe(listing.title)}</caption>" * bool(listing.title)
    yield f"<tr>{''.join(cell('th', header, header.removeprefix('>')) for header in headers)}</tr>"
    for number, row in enumerate(listing.rows):
        cells = "".join(cell("td", header, texts[number]) for header, texts in columns)
        notes = "".join(f"<small>{_safe(prose(note))}</small>" for note in row.notes)
        direction = "rtl" if right_to_left(row.text) else "ltr"
        yield f'<tr>{cells}<td><bdi dir="{direction}">{_safe(row.text)}</bdi>{notes}</td></tr>'
    yield "</table>"
