"""For a plugin's own tests: checking it against the host's contract."""

import json
import re
import tempfile
from collections.abc import Iterable, Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from itertools import pairwise
from pathlib import Path
from typing import Any

from nerx.base.errors import NerxError, Origin
from nerx.formats.columns import sentence_doc
from nerx.formats.corpora import read_corpus
from nerx.graph.host import PART_KINDS, Host
from nerx.graph.loading import Recipe, load, recipe
from nerx.graph.storage import save_model
from nerx.graph.tagger import Tagger
from nerx.text.document import Doc, Span, Token
from nerx.text.nodes import Trainable

__all__ = ["check_plugin", "host_with"]

_AWKWARD_TEXTS = (
    "",
    " \t\n",
    ".",
    "  Ada Moss flew to Oslo.\r\n\r\nShe paid 1,200.50 [sic] at 9:30!  ",
    "\ufeffİstanbul, Straße, ﬁord, cafe\u0301, ＡＢＣ\u00a0１２ and 👩\u200d🔧",
    "او به تهران می\u200cرود. 浇筑混凝土梁。ភ្នំពេញ\u200bជារាជធានី",
    "word " * 300,
)
_SAMPLE = {
    "Ada Moss flew to Oslo .": "B-PER I-PER O O B-LOC O",
    "Omar joined Delta Works in Peru .": "B-PER O B-ORG I-ORG O B-LOC O",
    "Nothing happened at all .": "O O O O O",
}
_PICKLE = re.compile(rb"\x80[\x02-\x05].*\.|PK.*data\.pkl.*", re.DOTALL)  # plain, or torch's


def host_with(name: str, module: object) -> Host:
    """A host that has this module as a plugin, installed or not."""
    host = Host()
    host.register(name, module)
    return host


def check_plugin(
    name: str,
    *,
    host: Host | None = None,
    texts: Sequence[str] = (),
    corpus: Path | str | None = None,
    profiles: Iterable[str] | None = None,
) -> None:
    """Raise an AssertionError that lists each way in which a plugin breaks the contract.

    Each of `profiles`, by default all, tags awkward texts and your `texts`. One that learns is
    also trained, on `corpus` or a tiny one with PER, LOC and ORG, and is saved and loaded again.
    """
    __tracebackhide__ = True
    host = host or Host()
    try:
        plugin = host.plugin(name)
    except NerxError as error:
        raise AssertionError(str(error)) from error
    if faults := list(_part_faults(name, host)):
        profiles = ()  # their graphs could not be assembled
    if "default" not in plugin.graphs:
        faults.append("nerx_graphs gives no graph called 'default'.")
    for profile in plugin.graphs if profiles is None else profiles:
        try:
            chosen = recipe(name, profile, host=host)
            for fault in _graph_faults(chosen, [*_AWKWARD_TEXTS, *texts], corpus):
                faults.append(f"profile '{profile}': {fault}")
        except NerxError as error:
            faults.append(f"profile '{profile}': {error}")
    if faults:
        raise AssertionError("\n".join([f"plugin '{name}' has faults:", *dict.fromkeys(faults)]))


def _part_faults(name: str, host: Host) -> Iterator[str]:
    """Registering checks classes, but not the parts that are named as "module:Class"."""
    for kind, base in PART_KINDS.items():
        for key in host.plugin(name).contributions[kind]:
            try:
                if not issubclass(host.part(f"{name}.{key}"), base):
                    yield f"'{key}' in nerx_{kind} is no subclass of {base.__name__}."
            except (ImportError, AttributeError) as error:
                yield f"'{key}' in nerx_{kind} cannot be imported: {error}."


def _graph_faults(chosen: Recipe, texts: list[str], corpus: Path | str | None) -> Iterator[str]:
    learns = any(isinstance(part, Trainable) for part in chosen.assemble().parts)
    if chosen.spec.model or not learns:
        yield from _tagging_faults(chosen.load(), texts)
    if learns:
        docs = read_corpus(corpus, chosen.spec) if corpus else _sample_corpus()
        tagger, texts = chosen.train(docs), [*texts, *(doc.text for doc in docs[:20])]
        yield from _tagging_faults(tagger, texts)
        yield from _storage_faults(tagger, texts, chosen.host)


def _sample_corpus() -> list[Doc]:
    return [
        sentence_doc(text.split(), " " * len(text.split()), tags.split(), Origin("<sample>"))
        for text, tags in [*_SAMPLE.items()] * 4
    ]


def _tagging_faults(tagger: Tagger, texts: list[str]) -> Iterator[str]:
    docs = list(tagger.pipe(texts))
    for text, doc in zip(texts, docs, strict=True):
        yield from (f"in {text[:40]!r}, {fault}" for fault in _document_faults(text, doc))
    cause = "A node keeps state, or looks beyond its own text."
    yield from _differences(docs, map(tagger, texts), f"alone than in a batch. {cause}")
    with ThreadPoolExecutor(4) as threads:
        shared = list(threads.map(tagger, texts * 4))
    yield from _differences(docs * 4, shared, f"when threads share the tagger. {cause}")


def _document_faults(text: str, doc: Doc) -> Iterator[str]:
    if doc.text != text:
        yield "the text was changed."
    for kind, pieces in (("token", doc.tokens), ("span", doc.spans)):
        yield from _offset_faults(text, kind, pieces)
    for span in doc.spans:
        if span.score is not None and not 0 <= span.score <= 1:
            yield f"span {span.text!r} has the score {span.score}, which is no probability."
    try:
        json.dumps(doc.record())
    except TypeError as error:
        yield f"the record is no JSON: {error}."


def _offset_faults(text: str, kind: str, pieces: Sequence[Token | Span]) -> Iterator[str]:
    for piece in pieces:
        if not 0 <= piece.start < piece.end <= len(text):
            yield f"{kind} {piece.start}-{piece.end} is empty or outside the text."
        elif piece.text != text[piece.start : piece.end]:
            yield f"{kind} {piece.text!r} is not what stands at {piece.start}-{piece.end}."
    if any(before.end > after.start for before, after in pairwise(pieces)):
        yield f"the {kind}s overlap or are out of order."


def _storage_faults(tagger: Tagger, texts: list[str], host: Host) -> Iterator[str]:
    with tempfile.TemporaryDirectory() as scratch:
        save_model(tagger, folder := Path(scratch, "model"))
        for path in sorted(folder.rglob("*")):
            if path.is_file() and _PICKLE.fullmatch(path.read_bytes()):
                yield f"{path.relative_to(folder)} is a pickle, which runs code. Save plain data."
        loaded = load(model=folder, host=host).pipe(texts)
        cause = "after saving and loading. `load` must restore all that `fit` learnt."
        yield from _differences(tagger.pipe(texts), loaded, cause)


def _differences(docs: Iterable[Doc], others: Iterable[Doc], when: str) -> Iterator[str]:
    for doc, other in zip(docs, others, strict=True):
        if _outcome(doc) != _outcome(other):
            yield f"{doc.text[:40]!r} is tagged differently {when}"
            return


def _outcome(doc: Doc) -> tuple[list[Token], list[dict[str, Any]]]:
    """Without the scores, whose last digits may depend on the batch."""
    return doc.tokens, [span.record() | {"score": None} for span in doc.spans]
