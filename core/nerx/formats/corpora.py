"""Reading labelled documents, whatever their format."""

from collections.abc import Collection, Iterator, Mapping
from itertools import chain, islice
from pathlib import Path

from nerx.base.errors import NerxError
from nerx.base.files import Encodings, display_name, read_lines, suffix_of
from nerx.formats.columns import read_columns
from nerx.formats.conll2012 import BEGIN, read_conll2012
from nerx.formats.conllu import read_conllu
from nerx.formats.records import read_records, with_spans
from nerx.graph.spec import GraphSpec
from nerx.text.document import Doc

RECORD_SUFFIXES = (".jsonl", ".ndjson", ".json")
_HEAD_LINES = 10  # in which a CoNLL-2012 file begins its first document


def read_corpus(
    path: Path | str,
    spec: GraphSpec | None = None,
    *,
    encoding: str | None = None,
    rename: Mapping[str, str] | None = None,
    labels: Collection[str] | None = None,
) -> list[Doc]:
    """Labelled documents. A graph's `spec` says how words are joined and which encodings to try.

    `rename` maps labels to others, or to "" or "O" to drop them. Then only `labels` are kept.
    """
    path, spec, rename = Path(path), spec or GraphSpec(), rename or {}
    docs = list(labelled_docs(path, spec, Encodings(spec.encodings, encoding)))
    if not docs:
        raise NerxError("the corpus is empty. Name a file with labelled sentences.", path)
    for doc in docs:
        for span in doc.spans:
            span.label = rename.get(span.label, span.label)
        doc.spans = [
            s for s in doc.spans if s.label not in ("", "O") and (not labels or s.label in labels)
        ]
    return docs


def labelled_docs(path: Path, spec: GraphSpec, encodings: Encodings) -> Iterator[Doc]:
    lines, name = read_lines(path, encodings), display_name(path)
    if suffix_of(path) in RECORD_SUFFIXES:
        return map(with_spans, read_records(lines, name))
    if suffix_of(path) == ".conllu":
        return read_conllu(lines, name, spec.bare_label)
    head = list(islice(lines, _HEAD_LINES))
    lines = chain(head, lines)
    if any(map(BEGIN.match, head)):
        return read_conll2012(lines, name)
    return read_columns(lines, name, spec.word_separator, spec.bare_label)
