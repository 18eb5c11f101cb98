"""The sections and paragraphs of a regulation, with their citations and headings."""

import re
from bisect import bisect_left
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from nerx.plugin import Doc, DocumentNode
from nerx_osha.markers import Place, cite, is_marker, place_markers

_MARKER = r"\(\s?(\w{1,7})\s?\)"
_NUMBER = r"\d{1,4}\.\d{1,4}[a-z]?"
_LINE = re.compile(
    rf"""\n[^\S\n]*(?:
        (?P<markers>(?=\())
      | (?:§|Sec\.|(?=19\d\d\.))[^\S\n]*(?P<section>{_NUMBER})
        (?:(?P<cited>(?:\(\w{{1,7}}\))+)[^\S\n]*$|[^\S\n]*$|[-–—:.\s]+(?=[A-Z\[“"]))
      | (?P<division>Appendix\s[A-Z]{{1,2}}(?:-\d)?\sto\s
          (?:§\s?{_NUMBER}|Subpart\s[A-Z]+(?:\sof\sPart\s\d+)?)
        | Subpart\s[A-Z]{{1,2}})\s?(?:[—–-]|$)
      | (?P<source>\[\d+\sFR\s)
      | (?P<term>[A-Z][^\n.,:;]{{1,70}}?)\smeans\b
    )""",
    re.VERBOSE | re.MULTILINE,
)
_NEXT_MARKER = re.compile(rf"[^\S\n]*{_MARKER}")
_SECTION_NUMBER = re.compile(_NUMBER)
# A run-in heading is a first sentence without a verb.
_HEADING = re.compile(
    r"\s*[A-Z“\"](?:[^.:;—]{0,160}+(?:\.(?=\w)|—(?!\s*\())){0,4}+[^.:;—]{0,160}+(?:[.:](?=\s|\Z)|—)"
)
_VERBS = {
    "shall",
    "must",
    "may",
    "should",
    "will",
    "is",
    "are",
    "means",
    "apply",
    "applies",
    "has",
    "have",
}
_SUBCLAUSE = re.compile(r"[^\S\n]*(?=\(\s?(?:1|i|A|a)\s?\)\s*[A-Z(“\"])")
# What shows that a line starts in mid-sentence, where the text was wrapped.
_UNFINISHED = re.compile(
    r"(?:\b(?:CFR|[Pp]aragraphs?|[Ss]ections?|[Ss]ee|in|of|by|under|with|to|at|through)|§|\d\.\d+|\(\w{1,4}\)(?:,|,?\s(?:and|or)))\Z"
)
_CONTINUED = re.compile(rf"(?:\s?{_MARKER})+(?:[,.;)]|\s(?:of|and|or|through)\b)")
_ENDED = re.compile(r"(?:[.:;,—]|\b(?:and|or))\W?\Z")


class Paragraph(NamedTuple):
    start: int
    body: int  # where its heading ends
    depth: int  # 0 for a section
    citation: str


class _Found(NamedTuple):
    start: int
    body: int
    marker: str | None  # None for a definition


def outline(doc: Doc) -> list[Paragraph]:
    """In order, from offset 0. Text before any section's heading is in `doc.fields`' section."""
    named = _SECTION_NUMBER.search(f"{doc.fields.get('section')} {doc.fields.get('heading')}")
    return _outline(doc.text, named[0] if named else "")


@lru_cache(maxsize=1)  # several nodes ask in turn
def _outline(text: str, section: str) -> list[Paragraph]:
    if "\r" in text:
        text = text.replace("\r\n", " \n").replace("\r", "\n")
    paragraphs = [Paragraph(0, 0, 0, section)]
    found: list[_Found] = []
    for line in _LINE.finditer("\n" + text):  # so `line.start()` is the line's start in `text`
        start, end = line.start(), line.end() - 1
        if line["markers"] is not None:
            if _opens_paragraph(text, start, end):
                found += _markers(text, end)
        elif _UNFINISHED.search(before := _before(text, start)) and not line["source"]:
            continue
        elif line["term"]:
            if before.endswith((".", ")", "”")) or not before:
                found.append(_Found(start, line.end("term") - 1, None))
        else:
            paragraphs += _placed(found, section)
            found, title = [], line["section"] or " ".join((line["division"] or section).split())
            if line["cited"] or line["source"]:
                cited = line["cited"] or ""
                paragraphs.append(Paragraph(start, start, max(cited.count("("), 1), title + cited))
            else:
                paragraphs.append(Paragraph(start, _line_end(text, end), 0, title))
            section = title
    return paragraphs + list(_placed(found, section))


def _before(text: str, start: int) -> str:
    """The end of the line before, or nothing after a blank line."""
    return text[max(start - 60, 0) : max(start - 1, 0)].rpartition("\n")[2].rstrip()[-16:]


def _line_end(text: str, offset: int) -> int:
    return (
        end if (end := text.find("\n", offset, offset + 300)) >= 0 else min(offset + 300, len(text))
    )


def _opens_paragraph(text: str, line_start: int, start: int) -> bool:
    before, marker = _before(text, line_start), _NEXT_MARKER.match(text, start)
    if not marker or _CONTINUED.match(text, start):
        return False
    if not before or before[-1] in ".:;":
        return True
    following = text[marker.end() : marker.end() + 3].lstrip()[:1]
    if following.islower():  # a list's item, or the figure in "six (6) feet"
        return bool(_ENDED.search(before)) and not _UNFINISHED.search(before)
    return before[-1].isdigit() or not _UNFINISHED.search(before)


def _markers(text: str, offset: int) -> Iterator[_Found]:
    """Those that open a line, as in "(b) Heading. (1)(i) Text"."""
    while (marker := _NEXT_MARKER.match(text, offset)) and is_marker(marker[1]):
        start, offset = offset, marker.end()
        heading = _HEADING.match(text, offset)
        titled = heading and _VERBS.isdisjoint(heading[0].split())
        yield _Found(start, heading.end() if heading and titled else start, marker[1])
        if heading and (titled or heading[0][-1] != ":"):
            if not (subclause := _SUBCLAUSE.match(text, heading.end())):
                return
            offset = subclause.end()


def _placed(found: list[_Found], section: str) -> Iterator[Paragraph]:
    places = iter(place_markers([item.marker for item in found if item.marker]))
    place: Place = ()
    for start, body, marker in found:
        # A definition has no marker, and ends the list in the definition before it.
        place = next(places) if marker else place[: int(bool(place) and place[0].level == 0)]
        depth = 2 * place[-1].level + 2 if place else 0
        yield Paragraph(start, body, depth + (not marker), section + cite(place, bool(section)))


class Citations(DocumentNode):
    """Gives each span the `citation` of its paragraph, such as 1926.502(b)(2)(ii)."""

    def annotate(self, doc: Doc) -> None:
        starts, end = [span.start for span in doc.spans], len(doc.spans)
        for paragraph in reversed(outline(doc)) if starts else ():
            first = bisect_left(starts, paragraph.start, 0, end)
            for span in doc.spans[first:end] if paragraph.citation else ():
                span.fields["citation"] = paragraph.citation
            end = first
