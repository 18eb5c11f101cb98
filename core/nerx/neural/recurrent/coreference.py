"""The span-ranking coreference node. It imports torch only once it is trained or loaded."""

from __future__ import annotations

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Literal

import numpy as np

from nerx.base.errors import NerxError, log
from nerx.linking.chains import Chains
from nerx.linking.language import Language
from nerx.linking.mentions import Mentions
from nerx.neural.recurrent.part import Rate, Recurrent, Share, Size
from nerx.neural.recurrent.passages import NO_CHAIN, Passage
from nerx.neural.windows import by_length
from nerx.text.batch import Batch
from nerx.text.document import Doc
from nerx.text.nodes import DocumentNode, Setup, Training

if TYPE_CHECKING:
    from nerx.neural.recurrent.ranker import Ranker

Step = tuple[Passage, bool]  # and whether it is from the source domain


@dataclass(kw_only=True)
class SpanRanking(Recurrent, DocumentNode):
    """Links each span to its best antecedent, by the network of Lee et al. (2017)."""

    transfer: Literal["alternating", "two-stage"] = "alternating"  # from a source corpus
    source_epochs: Size = 3  # in the first of two stages
    widest: Size = 10  # tokens in a span of the source; of a wider mention, the head is in the last
    reach: Size = 150  # mentions, among which an antecedent is sought
    hidden_size: Size = 150
    dropout: Share = 0.4
    epochs: Size = 6
    learning_rate: Rate = 0.002
    patience: Size = 3

    def needs(self) -> Iterable[str]:
        return (*super().needs(), "spans", "language")

    def gives(self) -> Iterable[str]:
        return ("chains",)

    def prepare(self, setup: Setup) -> None:
        super().prepare(setup)
        self.language, self.analyse = setup.find(Language)[0], setup.analyse

    def new_network(self) -> Ranker:
        from nerx.neural.recurrent.ranker import Ranker

        return Ranker(self)

    def annotate(self, doc: Doc) -> None:
        mentions = Mentions(doc, self.language, _no_number)
        if len(mentions) < 2:
            return
        chains = Chains(mentions)
        for mention, best in enumerate(self.network.antecedents(self._passage(doc, mentions))):
            chains.roots[mention] = chains.roots[best]
        # Pronouns alone give a chain no name.
        named = {
            r for r, name in zip(chains.roots, mentions.names, strict=True) if not name.pronoun
        }
        chains.roots = [root if root in named else own for own, root in enumerate(chains.roots)]
        chains.write()

    def fit(self, training: Training) -> None:
        from nerx.neural import loop

        self.start(training.batches)
        target = [
            part
            for whole in self._labelled(training.batches)
            for part in whole.cut(4 * self.step_tokens)
        ]
        if not any((passage.chains != NO_CHAIN).any() for passage in target):
            raise NerxError(
                f"the corpus has no chains for node '{self.name}' to learn from. "
                "Give its spans a 'chain', or remove that node and those that need it.",
                self.origin,
            )
        dev = list(self._labelled(training.dev_batches))
        source = [
            part for doc in training.source for part in self._general(doc).cut(self.step_tokens)
        ]
        if training.source and not source:
            cause = "the source corpus has no chains. Name a CoNLL-2012 file, or records with them."
            raise NerxError(cause, training.source[0].origin)
        if not source:
            log.info("Node '%s' learns without transfer, as no --source is named.", self.name)
        data = [[column.tolist() for column in vars(p).values()] for p in (*target, *dev, *source)]
        identity = (self, self.fingerprint, *data)

        if source and self.transfer == "two-stage":
            first = loop.Task(
                f"Training {self.name} on the source",
                lambda random: _draw(source, len(source), random),
                self.network.loss,
                None,
                identity,
            )
            schedule = replace(self, epochs=self.source_epochs)
            loop.train(self.network, first, schedule, training.progress)
        task = loop.Task(
            f"Training {self.name}",
            lambda random: self._steps(
                target, source if self.transfer == "alternating" else [], random
            ),
            self.network.loss,
            (lambda: self._link_f1(dev)) if dev else None,
            identity,
        )
        loop.train(self.network, task, self, training.progress)
        self.finish()

    def _steps(
        self, target: Sequence[Passage], source: Sequence[Passage], random: np.random.Generator
    ) -> list[Step]:
        """All of the target, and after each step of it one of the source."""
        lengths = [len(passage.tokens) * random.uniform(0.7, 1.3) for passage in target]
        groups = by_length(lengths, self.step_tokens)
        own = [
            (Passage.join([target[i] for i in groups[k]]), False)
            for k in random.permutation(len(groups))
        ]
        if not source:
            return own
        return [
            step for pair in zip(_draw(source, len(own), random), own, strict=True) for step in pair
        ]

    def _link_f1(self, passages: Sequence[Passage]) -> float:
        """The dev score: the F1 of the links among the corpus's own mentions."""
        right = total = 0
        for passage in passages:
            best, chains = self.network.antecedents(passage), passage.chains
            linked, chained = best < np.arange(len(best)), chains != NO_CHAIN
            right += (linked & chained & (chains[best] == chains)).sum()
            total += linked.sum() + chained.sum() - len(set(chains[chained]))
        return float(200 * right / max(total, 1))

    def _passage(self, doc: Doc, mentions: Mentions) -> Passage:
        numbers: dict[int | None, int] = {None: NO_CHAIN}
        rows = [
            (span.start, span.end, numbers.setdefault(span.chain, len(numbers)), unit)
            for span, unit in zip(mentions.spans, mentions.units, strict=True)
        ]
        return Passage.of(doc, self.vocabulary, rows)

    def _labelled(self, batches: Sequence[Batch]) -> Iterator[Passage]:
        docs: list[Doc] = []
        for batch in batches:
            for position, (doc, start) in enumerate(batch.docs):
                if not start:
                    docs.append(replace(doc, pieces=[]))
                docs[-1].pieces.append(batch.piece(position))
        for doc in docs:
            if len(mentions := Mentions(doc, self.language, _no_number)):
                yield self._passage(doc, mentions)

    def _general(self, doc: Doc) -> Passage:
        """A source document. Its field `mentions`, which may nest, comes before its spans."""
        own = [(span.start, span.end, span.chain) for span in doc.spans if span.chain is not None]
        numbers: dict[int, int] = {}
        rows = [
            (start, end, numbers.setdefault(chain, len(numbers)), 0)
            for start, end, chain in sorted(doc.fields.get("mentions", own))
        ]
        piece = self.analyse([doc.text], "sentences").piece(0)
        return Passage.of(replace(doc, pieces=[piece]), self.vocabulary, rows)


def _draw(source: Sequence[Passage], count: int, random: np.random.Generator) -> list[Step]:
    return [(source[i], True) for i in random.choice(len(source), count, count > len(source))]


def _no_number(value: str) -> int:
    """The network reads the words themselves, and needs no kinds of them."""
    return 0
