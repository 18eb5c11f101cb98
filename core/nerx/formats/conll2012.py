"""CoNLL-2012, the layout of OntoNotes: whole documents, with entities and coreference."""

import re
from collections import defaultdict
from collections.abc import Iterable, Iterator

from nerx.base.errors import NerxError, Origin
from nerx.formats.columns import sentence_doc
from nerx.models.tags import tags_from_spans
from nerx.text.document import Doc

BEGIN = re.compile(r"#\s*begin document\s*(.*)")
_END = re.compile(r"#\s*end document")
_WORD, _ENTITY = 3, 10  # columns; the chains are in the last
_BRACKET = re.compile(r"(\(?)([^()|*_\s-][^()|*\s]*)\*?(\)?)")
_CHAINS = re.compile(r"[-_*]|(\|?(\(\d+\)|\(\d+(?!\d)|\d+\)))+")
_ESCAPES = {"-LRB-": "(", "-RRB-": ")", "-LSB-": "[", "-RSB-": "]", "-LCB-": "{", "-RCB-": "}"}
_ESCAPES |= {"/.": ".", "/?": "?", "/-": "-"}

Row = tuple[int, list[str]]  # a line's number, and its cells; none between sentences


def read_conll2012(lines: Iterable[str], name: str) -> Iterator[Doc]:
    """Entities become spans. Mentions nest, so they go to the field `mentions`.

    Each of those is a start, an end and a chain.
    """
    rows: list[Row] = []
    title, first = None, 0
    for number, line in enumerate(lines, 1):
        if begin := BEGIN.match(line):
            if title is not None:
                break
            rows, title, first = [], begin[1].strip(), number
        elif _END.match(line) and title is not None:
            if any(cells for _, cells in rows):
                yield _document(rows, title, Origin(name, first))
            title = None
        elif not line.startswith("#"):
            if title is None and line.strip():
                cause = "this row is in no document. Write '#begin document (NAME)' above it."
                raise NerxError(cause, Origin(name, number))
            rows.append((number, re.findall(r"[^ \t\r\n]+", line)))
    if title is not None:
        cause = "this document has no '#end document'. Add that, or restore the file if it is cut."
        raise NerxError(cause, Origin(name, first))


def _document(rows: list[Row], title: str, origin: Origin) -> Doc:
    words: list[str] = []
    afters: list[str] = []
    entities, mentions = _Brackets(origin), _Brackets(origin)
    for number, cells in rows:
        if not cells:
            afters[-1:] = ["\n\n"] * bool(afters)
            continue
        if len(cells) <= _WORD + 1 or not _CHAINS.fullmatch(cells[-1]):
            raise NerxError(
                "this is no CoNLL-2012 row. Write the word in the fourth column, "
                "and in the last its chains, such as (3|(7), or else -.",
                Origin(origin.path, number),
            )
        mentions.read(cells[-1], len(words), number)
        if len(cells) > _ENTITY + 1:
            entities.read(cells[_ENTITY], len(words), number)
        words.append(_ESCAPES.get(cells[_WORD], cells[_WORD]))
        afters.append(" ")
    if set(words) == {"[WORD]"}:
        cause = "this is a skeleton without words. Fill them in from OntoNotes (skeleton2conll)."
        raise NerxError(cause, origin)

    doc = sentence_doc(words, afters, tags_from_spans(entities.closed(), len(words)), origin)
    assert doc.words
    starts, ends = doc.words.starts, doc.words.ends
    chains = {(starts[a], ends[b - 1]): int(chain) for a, b, chain in mentions.closed()}
    for span in doc.spans:
        span.chain = chains.get((span.start, span.end))
    doc.id, doc.fields["mentions"] = title, sorted([*place, n] for place, n in chains.items())
    return doc


class _Brackets:
    """Runs of words, from `(NAME` to `NAME)`. An entity ends at `*)`, without its name."""

    def __init__(self, origin: Origin) -> None:
        self.path = origin.path
        self.open: dict[str, list[tuple[int, int]]] = defaultdict(list)  # first words, and lines
        self.runs: list[tuple[int, int, str]] = []

    def read(self, cell: str, word: int, line: int) -> None:
        if cell == "*)":
            cell = next((name for name, begun in self.open.items() if begun), "?") + ")"
        for opens, name, closes in _BRACKET.findall(cell):
            if opens:
                self.open[name].append((word, line))
            if closes and not self.open[name]:
                cause = "a bracket closes here that was not opened. Open it, or remove it."
                raise NerxError(cause, Origin(self.path, line))
            if closes:
                self.runs.append((self.open[name].pop()[0], word + 1, name))

    def closed(self) -> list[tuple[int, int, str]]:
        for name, begun in self.open.items():
            if begun:
                cause = f"the bracket '({name}' is never closed. Close it, or remove it."
                raise NerxError(cause, Origin(self.path, begun[0][1]))
        return self.runs
