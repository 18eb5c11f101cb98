"""Training walks the same graph as tagging, so the two cannot disagree about features."""

import copy
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import numpy as np

from nerx.base.arrays import ranges
from nerx.base.errors import NerxError, log, unknown
from nerx.graph.assembly import Graph
from nerx.graph.storage import verify
from nerx.graph.tagger import Tagger
from nerx.text.batch import Batch
from nerx.text.document import Doc
from nerx.text.lexicon import Lexicon
from nerx.text.nodes import DocumentNode, Node, Part, Progress, Trainable, Training


def train_graph(
    graph: Graph,
    docs: Sequence[Doc],
    dev: Sequence[Doc],
    progress: Progress,
    reuse: Sequence[Path],
    source: Sequence[Doc] = (),
) -> Tagger:
    """`reuse` names nodes' folders in stored models, whose weights are kept as they are."""
    tagger = Tagger(graph)
    trainable = [part.name for part in graph.parts if isinstance(part, Trainable)]
    for folder in reuse:
        verify(folder.parent)
        if folder.name not in trainable or not folder.is_dir():
            raise NerxError(unknown("trained node", folder.name, trainable), folder)
    if not trainable:
        cause = "this graph has nothing to train. Add a backend, as 'extends: nerx:crf' does."
        raise NerxError(cause, graph.spec.origin)
    if not any(doc.spans for doc in docs):
        origin = docs[0].origin.path if docs and docs[0].origin else None
        raise NerxError("the corpus has no labelled span to learn from. Check its tags.", origin)
    trainer, stored = (
        _Trainer(tagger, docs, dev, progress, source),
        {path.name: path for path in reuse},
    )
    return tagger.prepare(lambda part: trainer.learn(part, stored.get(part.name)))


class _Trainer:
    def __init__(
        self,
        tagger: Tagger,
        docs: Sequence[Doc],
        dev: Sequence[Doc],
        progress: Progress,
        source: Sequence[Doc],
    ) -> None:
        self.progress, self.source = progress, source
        self.docs = [replace(doc, pieces=[]) for doc in docs]
        self.corpus, self.dev = Corpus(tagger, self.docs), Corpus(tagger, dev)
        self.earlier: list[Part] = []

    def learn(self, part: Part, stored: Path | None) -> None:
        if isinstance(part, Trainable) and stored:
            part.load(stored)
        elif isinstance(part, Trainable):
            nodes = [node for node in self.earlier if isinstance(node, Node)]
            batches, dev_batches = (c.after(nodes, self.progress) for c in (self.corpus, self.dev))
            for doc in self.docs:
                doc.pieces.clear()
            for batch in batches:
                for position, (doc, _) in enumerate(batch.docs):
                    doc.pieces.append(batch.piece(position))
            part.fit(
                Training(batches, self.docs, self._tagged, dev_batches, self.progress, self.source)
            )
        self.earlier.append(part)

    def _tagged(self) -> list[Doc]:
        docs = []
        for gold in self.docs:
            spans = [span for piece in gold.pieces for span in piece.batch.spans[piece.position]]
            docs.append(replace(gold, spans=copy.deepcopy(spans), fields=dict(gold.fields)))
            for node in self.earlier:
                if isinstance(node, DocumentNode):
                    node.annotate(docs[-1])
        return docs


class Corpus:
    """Labelled documents as batches, whose tokens and sentences give way to the gold spans."""

    def __init__(self, tagger: Tagger, docs: Sequence[Doc]) -> None:
        self.tagger, self.docs = tagger, docs
        self.batches: list[Batch] = []
        self.done: set[str] = set()

    def after(self, nodes: Sequence[Node], progress: Progress = lambda *_: None) -> list[Batch]:
        """The batches, once these nodes have run on them."""
        if not self.batches:
            self.batches = self._batches(nodes)
        pending = [node for node in nodes if node.name not in self.done]
        self.done.update(node.name for node in pending)
        cuts: list[str] = []
        for number, batch in enumerate(self.batches, 1):
            for node in pending:
                if node.name not in batch.columns:  # else its `fit` gave held-out values
                    node.run(batch)
                if "tokens" in node.gives():
                    cuts += _align(batch)
                elif "sentences" in node.gives():
                    _join_sentences(batch)
            progress("Preparing", number, len(self.batches))
        if cuts:
            log.info(
                "%d span edges lie inside a token, which was split for training. %s",
                len(cuts),
                cuts[0],
            )
        return self.batches

    def _batches(self, nodes: Sequence[Node]) -> list[Batch]:
        lexicon = Lexicon()
        # Until sentences can be found, as when the tokenizer itself is learnt, nothing can be cut.
        if any("sentences" in node.gives() for node in nodes):
            groups = list(self.tagger.chunks(self.docs))
        else:
            groups = [[(doc, 0, len(doc.text)) for doc in self.docs]] if self.docs else []
        return [self.tagger.new_batch(chunks, lexicon) for chunks in groups]


def _align(batch: Batch) -> list[str]:
    """Split tokens at the edges of gold spans, and set `batch.gold`. Describes each split."""
    spans = [
        (doc, span, offset - start)
        for (doc, start), offset, text in zip(
            batch.docs, batch.offsets.tolist(), batch.texts, strict=False
        )
        for span in doc.spans
        if start <= span.start < start + len(text)
    ]
    if not spans or not len(batch):
        return []
    edges = np.array([(span.start + shift, span.end + shift) for _, span, shift in spans])
    tokens = np.minimum(batch.ends.searchsorted(edges, "right"), len(batch) - 1)
    inside = (batch.starts[tokens] < edges) & (edges < batch.ends[tokens])
    notes = []
    for row, side in zip(*inside.nonzero(), strict=True):
        (doc, span, shift), token = spans[row], tokens[row, side]
        notes.append(
            f"For one, {doc.origin or doc.id}: span {span.start}-{span.end} "
            f"{doc.text[span.start : span.end]!r} cuts token {batch.starts[token] - shift}-"
            f"{batch.ends[token] - shift} {batch.mention(token, token + 1)!r}."
        )
    if notes:
        cuts = np.unique(edges[inside])
        batch.set_tokens(np.sort(np.r_[batch.starts, cuts]), np.sort(np.r_[batch.ends, cuts]))
    firsts, ends = (
        batch.starts.searchsorted(edges[:, 0]),
        batch.ends.searchsorted(edges[:, 1], "right"),
    )
    for (doc, span, _), first, end in zip(spans, firsts.tolist(), ends.tolist(), strict=True):
        if first >= end:
            log.warning(
                "%s: span %d-%d holds no token, and is left out.", doc.origin, span.start, span.end
            )
        elif batch.gold and first < batch.gold[-1][1]:
            cause = f"span {span.start}-{span.end} overlaps the one before it. Keep one of them."
            raise NerxError(cause, doc.origin)
        else:
            batch.gold.append((first, end, span.label))
    return notes


def _join_sentences(batch: Batch) -> None:
    if batch.gold:
        firsts, ends = np.array([span[:2] for span in batch.gold]).T
        batch.starts_sentence[ranges(firsts + 1, ends - firsts - 1)] = False
        batch.set_sentences(batch.starts_sentence)
