"""Spans that no tagger can give, illegal tags, rare labels, and texts that are in two splits."""

import difflib
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from pathlib import Path

import numpy as np

from nerx.base.arrays import Ints
from nerx.base.errors import NerxError, Origin
from nerx.base.files import Encodings, read_lines, suffix_of
from nerx.evaluation.scores import MACRO_MENTIONS
from nerx.formats.columns import tagged_rows
from nerx.formats.corpora import RECORD_SUFFIXES, read_corpus
from nerx.formats.records import read_records, with_spans
from nerx.graph.spec import GraphSpec
from nerx.graph.tagger import Tagger
from nerx.models.tags import OUTSIDE
from nerx.text.document import Doc
from nerx.text.views import letter_view
from nerx.workbench.findings import Problem, errors_in
from nerx.workbench.wording import counted


def read_all(path: Path, spec: GraphSpec, encoding: str | None) -> tuple[list[Doc], list[Problem]]:
    """What can be read of a corpus, and what is wrong in the way it is written."""
    lines, errors = read_lines(path, Encodings(spec.encodings, encoding)), list[NerxError]()
    docs: list[Doc] = []
    if suffix_of(path) in RECORD_SUFFIXES:
        for doc in read_records(lines, str(path), on_error=errors.append):
            try:
                docs.append(with_spans(doc))
            except NerxError as error:
                errors.append(error)
    problems = [problem for error in errors for problem in errors_in(error)]
    if not docs and not errors:
        docs = read_corpus(path, spec, encoding=encoding)
    if suffix_of(path) not in (*RECORD_SUFFIXES, ".conllu"):
        problems += _illegal_tags([line.rstrip("\r\n") for line in lines], path, spec)
    return docs, problems


def _illegal_tags(lines: list[str], path: Path, spec: GraphSpec) -> Iterator[Problem]:
    """The reader takes any sequence, so this goes by the scheme that most of the file keeps."""
    rows = tagged_rows(lines, str(path), spec.bare_label)
    tags = [(0, OUTSIDE), *((line, row[1] if row else OUTSIDE) for line, row in rows)]
    strays, unclosed, places = [], [], Counter(tag[0] for _, tag in tags)
    for (earlier_line, earlier), (line, tag) in pairwise(tags):
        goes_on = earlier[0] in "BI" and tag[0] in "IE" and earlier[2:] == tag[2:]
        if tag[0] in "IE" and not goes_on:
            cause = (
                f"{tag} cannot follow {earlier}, so it starts a span. Write B{tag[1:]} for that."
            )
            strays.append(Problem("fault", "illegal tag", Origin(path, line), cause))
        elif earlier[0] in "BI" and not goes_on:
            cause = f"{earlier} ends a span, but this corpus ends them with E or S. Write that."
            unclosed.append(Problem("fault", "illegal tag", Origin(path, earlier_line), cause))
    closes = places["E"] + places["S"] > len(unclosed)
    if closes or not _is_iob1([tag for _, tag in tags]):
        yield from strays
    yield from unclosed if closes else ()


def _is_iob1(tags: list[str]) -> bool:
    """There, B only parts two spans of one label."""
    opened = Counter(tag[0] for earlier, tag in pairwise(tags) if tag[2:] not in ("", earlier[2:]))
    return opened["I"] > 2 * opened["B"]


def check_corpora(tagger: Tagger, corpora: Mapping[Path, Sequence[Doc]]) -> Iterator[Problem]:
    seen: dict[str, Origin | None] = {}
    for docs in corpora.values():
        keys = {id(doc): "" for doc in docs}
        yield from (problem for doc in docs for problem in _untidy(doc))
        for chunks in tagger.chunks(docs):
            batch = tagger.new_batch(chunks)
            for node in tagger.nodes_for("words"):
                node.run(batch)
            view = letter_view(batch)[0]
            bounds = np.append(view.starts, len(view.text))[batch.text_bounds].tolist()
            for position, (doc, start, end) in enumerate(chunks):
                keys[id(doc)] += view.text[bounds[position] : bounds[position + 1]]
                piece = batch.piece(position)
                edges = (side[piece.tokens] + piece.shift for side in (batch.starts, batch.ends))
                if doc.spans:
                    yield from _misaligned(doc, range(start, end), *edges)
        yield from _overlap([(doc, keys[id(doc)]) for doc in docs], seen)
    yield from _rare_labels([doc for docs in corpora.values() for doc in docs])


def _untidy(doc: Doc) -> Iterator[Problem]:
    reached = 0
    for span in doc.spans:
        name = f"span {span.start}-{span.end} {span.text!r}"
        if span.text != span.text.strip():
            cause = f"{name} starts or ends with a space. Move its edge."
            yield Problem("fault", "misaligned", doc.origin, cause)
        if span.start < reached:
            cause = f"{name} overlaps one before it, which training refuses. Keep one of them."
            yield Problem("fault", "overlapping spans", doc.origin, cause)
        reached = max(reached, span.end)


def _misaligned(doc: Doc, chunk: range, starts: Ints, ends: Ints) -> Iterator[Problem]:
    for span in (span for span in doc.spans if span.start in chunk):
        for edge in (span.start, span.end):
            at = ends.searchsorted(edge, "right")
            if at < len(starts) and starts[at] < edge:
                token = f"{starts[at]}-{ends[at]} {doc.text[starts[at] : ends[at]]!r}"
                cause = f"span {span.start}-{span.end} {span.text!r} cuts the token {token}, "
                cause += "so tagging can never give it. Move its edge, or change the tokenizer."
                yield Problem("fault", "misaligned", doc.origin, cause)
                break


def _overlap(keyed: list[tuple[Doc, str]], seen: dict[str, Origin | None]) -> Iterator[Problem]:
    """A text without spans, such as a lone full stop, gives little away."""
    for doc, key in keyed:
        if key in seen:
            cause = f"the same text is at {seen[key]}, which flatters a test. Keep it in one split."
            yield Problem("fault" if doc.spans else "warning", "overlap", doc.origin, cause)
    seen |= {key: doc.origin for doc, key in reversed(keyed) if key and key not in seen}


def _rare_labels(docs: list[Doc]) -> Iterator[Problem]:
    counts = Counter(span.label for doc in docs for span in doc.spans)
    firsts = {span.label: doc.origin for doc in reversed(docs) for span in doc.spans}
    for label, count in counts.items():
        if count < MACRO_MENTIONS:
            commoner = {other.upper(): other for other in counts if counts[other] > count}
            near = difflib.get_close_matches(label.upper(), commoner, 1)
            remedy = f"Did you mean {commoner[near[0]]}?" if near else "Add more, or --map it."
            cause = f"{label} has {counted(count, 'mention')}, too few to learn or score. {remedy}"
            yield Problem("warning", "rare label", firsts[label], cause)
