"""Corpora with a token and its tag on each line."""

import re
from collections import Counter
from collections.abc import Iterable, Iterator, Sequence
from functools import lru_cache

from nerx.base.errors import NerxError, Origin, log
from nerx.base.tables import is_comment, split_row
from nerx.models.tags import OUTSIDE, spans_from_tags
from nerx.text.document import Doc, Span, Words

_TAG = re.compile(r"([BIESLUM])(?:[-_](\S.*))?", re.IGNORECASE)
_PLACES = {"L": "E", "U": "S", "M": "I"}  # of BILOU and BMES
_TAG_HEADERS = {"tag", "tags", "label", "labels", "ner", "ne", "bio", "entity", "ner_tag"}


@lru_cache(maxsize=1024)
def parse_tag(cell: str, bare_label: str) -> str | None:
    """The tag in BIOES spelling, or None if it is no tag."""
    if cell in ("O", "o"):
        return OUTSIDE
    if match := _TAG.fullmatch(cell):
        return f"{_PLACES.get(match[1].upper(), match[1].upper())}-{match[2] or bare_label}"
    return None


def sentence_doc(
    tokens: Sequence[str], afters: Iterable[str], tags: Sequence[str], origin: Origin
) -> Doc:
    """A document of these tokens, each but the last followed by its item of `afters`."""
    words, parts, length = Words([], []), list[str](), 0
    for token, after in zip(tokens, afters, strict=True):
        words.starts.append(length)
        words.ends.append(length + len(token))
        parts += (token, after)
        length += len(token) + len(after)
    text = "".join(parts[:-1])
    extents = ((words.starts[a], words.ends[b - 1], label) for a, b, label in spans_from_tags(tags))
    spans = [Span(start, end, label, text[start:end]) for start, end, label in extents]
    return Doc(text, spans, str(origin), {}, words, origin)


def read_columns(
    lines: Iterable[str], name: str, word_separator: str, bare_label: str
) -> Iterator[Doc]:
    """A document for each sentence. The token is the first column, and the tag the last."""
    tokens: list[str] = []
    tags: list[str] = []
    first = 0
    for number, row in tagged_rows([line.rstrip("\r\n") for line in lines], name, bare_label):
        if row:
            first = first if tokens else number
            tokens.append(row[0])
            tags.append(row[1])
        elif tokens:
            yield sentence_doc(tokens, [word_separator] * len(tokens), tags, Origin(name, first))
            tokens, tags = [], []


def tagged_rows(
    lines: list[str], name: str, bare_label: str
) -> Iterator[tuple[int, tuple[str, str] | None]]:
    """Each line's token and tag, or None between sentences and at the end."""
    separator, width, blank_is_outside = _layout(lines, bare_label)
    start = _after_header(lines, separator)
    for number, line in enumerate([*lines[start:], ""], start + 1):
        blank = all(cell.strip(" \t") in ("", '""') for cell in line.split(separator))
        if blank or line.startswith("-DOCSTART-"):
            yield number, None
            continue
        token, cell = _cells(line, separator, width)
        tag = OUTSIDE if cell == "" and blank_is_outside else parse_tag(cell or "", bare_label)
        if tag and token:
            yield number, (token, tag)
        elif tag:
            log.warning("%s: the token is missing, and is read as a space.", Origin(name, number))
            yield number, (" ", tag)
        elif not is_comment(line) or line.strip() == "#":
            found = f"'{cell}' is no tag" if cell else "the tag is missing"
            remedy = "Write a token, then a tag such as O, B-LOC or I-LOC."
            raise NerxError(f"in {line[:60]!r}, {found}. {remedy}", Origin(name, number))


def _cells(line: str, separator: str, width: int) -> tuple[str, str | None]:
    if separator == " ":
        cells = re.split(" +", line.strip(" "))
    else:
        cells = split_row(line, separator)
        while len(cells) > width and not cells[-1].strip():
            cells.pop()
    if len(cells) < 2:
        return cells[0], None
    # Where a row has too many cells, the token holds the separator: a comma, or "New York".
    token = (
        separator.join(cells[: max(len(cells) - width, 0) + 1]) if separator != "\t" else cells[0]
    )
    # A token cannot be empty, so a quoted nothing is a token of two quotes.
    return token.strip(" ") or token or line.partition(separator)[0], cells[-1].strip()


def _layout(lines: list[str], bare_label: str) -> tuple[str, int, bool]:
    """The separator, the number of columns, and whether O is written as an empty cell."""
    sample = lines[:5000]

    def tagged_widths(separator: str) -> Counter[int]:
        rows = (line.rstrip(separator + " ").split(separator) for line in sample)
        return Counter(
            len(row) - (row.count("") if separator == " " else 0)
            for row in rows
            if len(row) > 1 and parse_tag(row[-1].strip('" '), bare_label)
        )

    separator = max("\t,; ", key=lambda separator: tagged_widths(separator).total())
    width = max(next(iter(tagged_widths(separator).most_common(1)), (2, 0))[0], 2)
    has_outside = any(_cells(line, separator, width)[1] in ("O", "o") for line in lines)
    return separator, width, not has_outside


def _after_header(lines: list[str], separator: str) -> int:
    """The number of lines up to and with a header row, which only titles may precede."""
    for number, line in enumerate(lines[:10], 1):
        last = line.rstrip(separator + " ").rpartition(separator)[2].strip('" ')
        if separator in line and last.lower() in _TAG_HEADERS:
            return number
        if separator in line and parse_tag(last, ""):
            break
    return 0
