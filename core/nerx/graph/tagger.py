"""Running a graph."""

import threading
from collections.abc import Callable, Iterable, Iterator, Sequence
from pathlib import Path

from nerx.base.errors import Faults, NerxError, unknown
from nerx.decoding.decoder import Decoder
from nerx.gazetteers.entries import Entries
from nerx.gazetteers.hits import NO_HITS, Matcher
from nerx.graph.assembly import Graph
from nerx.graph.batching import Chunk, batched
from nerx.text.batch import Batch
from nerx.text.document import Doc
from nerx.text.lexicon import Lexicon
from nerx.text.nodes import DocumentNode, Node, Part, Setup, Trainable


class Tagger:
    """Tags texts. One tagger may be shared by any number of threads."""

    def __init__(self, graph: Graph) -> None:
        self.graph, self.parts = graph, graph.parts
        self.entries = Entries(part.entries for part in self.parts if isinstance(part, Matcher))
        self.setup = Setup(
            self.parts, self.entries, self.analyse, graph.spec.disable, set(graph.disabled)
        )
        self.nodes = [part for part in self.parts if isinstance(part, Node)]
        self.document_nodes = [part for part in self.parts if isinstance(part, DocumentNode)]
        self._local = threading.local()

    def __call__(self, text: str | Doc) -> Doc:
        return next(self.pipe([text]))

    def pipe(self, texts: Iterable[str | Doc]) -> Iterator[Doc]:
        """Tag lazily, in order. A `Doc` is copied, with its id and fields and with new spans."""
        if isinstance(texts, str):
            raise TypeError("pipe takes many texts; for one, call tagger(text)")
        for doc in gather(map(self._run_chunks, self.chunks(map(_untagged, texts)))):
            for node in self.document_nodes:
                node.annotate(doc)
            yield doc

    def inspect(self, texts: Iterable[str | Doc]) -> Iterator[Batch]:
        """The batches themselves, with all their layers, before any document node has run."""
        for chunks in self.chunks(map(_untagged, texts)):
            yield _run(self.nodes, self.new_batch(chunks))

    def analyse(self, texts: Sequence[str], layer: str = "words") -> Batch:
        """A batch with just enough done to give one layer. It stays out of the word cache."""
        return _run(self.nodes_for(layer), _empty_batch(texts, Lexicon()))

    @property
    def decoder(self) -> Decoder:
        return self.setup.find(Decoder)[0]

    @property
    def labels(self) -> list[str]:
        return self.decoder.labels

    def part(self, name: str) -> Part:
        parts = {part.name: part for part in self.parts}
        if name not in parts:
            raise NerxError(unknown("node", name, parts))
        return parts[name]

    def prepare(self, learn: Callable[[Part], None]) -> "Tagger":
        """Make each part ready in turn. `learn` must then fit it or load it, if it is trainable."""
        for part in self.parts:
            part.prepare(self.setup)
            learn(part)
        faults = Faults()
        for name in self.graph.spec.disable:
            if name not in self.setup.found_disabled:
                faults.add(
                    f"nothing is called '{name}'. Disable a listed term, a rule or a constraint."
                )
        faults.raise_any()
        return self

    def load(self, folder: Path | None) -> "Tagger":
        """Make the tagger ready with the weights in a model folder."""

        def load_part(part: Part) -> None:
            if isinstance(part, Trainable):
                places = (f / part.name for f in (folder, self.graph.spec.base_model) if f)
                if (place := next(filter(Path.is_dir, places), None)) is None:
                    raise NerxError(
                        f"node '{part.name}' has no trained weights. "
                        "Make a model with `nerx train`, and name its folder with --model.",
                        folder or part.origin,
                    )
                part.load(place)

        return self.prepare(load_part)

    def nodes_for(self, layer: str) -> list[Node]:
        giver = next(
            node.name
            for node in self.nodes
            if not isinstance(node, Matcher) and layer in node.gives()
        )
        needed = self.graph.with_needs([giver])
        return [node for node in self.nodes if node.name in needed]

    def chunks(self, docs: Iterable[Doc]) -> Iterator[list[Chunk]]:
        return batched(docs, lambda text: self.analyse([text], "sentences"))

    def new_batch(self, chunks: list[Chunk], lexicon: Lexicon | None = None) -> Batch:
        if lexicon is None:
            if not hasattr(self._local, "lexicon") or self._local.lexicon.full:
                self._local.lexicon = Lexicon()
            lexicon = self._local.lexicon
        batch = _empty_batch([doc.text[start:end] for doc, start, end in chunks], lexicon)
        batch.docs = [(doc, start) for doc, start, _ in chunks]
        return batch

    def _run_chunks(self, chunks: list[Chunk]) -> Batch:
        return _run(self.nodes, self.new_batch(chunks))


def gather(batches: Iterable[Batch]) -> Iterator[Doc]:
    """Move the batches' spans to their documents, and yield each document once it is whole."""
    for batch in batches:
        pieces = list(map(batch.piece, range(len(batch.docs))))
        docs, spans, texts = batch.docs, batch.spans, batch.texts
        batch.release()
        for (doc, start), piece, found, text in zip(docs, pieces, spans, texts, strict=True):
            doc.spans += found
            doc.pieces.append(piece)
            if start + len(text) == len(doc.text):
                yield doc
            else:
                batch.shrink()


def _untagged(text: str | Doc) -> Doc:
    if isinstance(text, Doc):
        return Doc(text.text, [], text.id, dict(text.fields), text.words, text.origin)
    if not isinstance(text, str):
        raise TypeError(f"a text must be a str or a Doc, not {type(text).__name__}")
    return Doc(text)


def _empty_batch(texts: Sequence[str], lexicon: Lexicon) -> Batch:
    batch = Batch(texts, lexicon)
    batch.hits = NO_HITS
    return batch


def _run(nodes: Iterable[Node], batch: Batch) -> Batch:
    for node in nodes:
        node.run(batch)
    return batch
