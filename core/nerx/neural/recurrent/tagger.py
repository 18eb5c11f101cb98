"""The BiLSTM-CNN backend. It imports torch only once it is trained or loaded."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Any

import numpy as np

from nerx.base.arrays import Floats
from nerx.decoding.decoder import Decoder
from nerx.gazetteers.entries import Entries
from nerx.linking.vectors import WordVectors
from nerx.models.backend import Backend
from nerx.models.tags import OUTSIDE, Scheme, tags_from_spans
from nerx.neural.recurrent.part import Rate, Recurrent, Size
from nerx.neural.windows import by_length
from nerx.text.batch import Batch
from nerx.text.nodes import Setup, Training

if TYPE_CHECKING:
    from nerx.neural.recurrent.labeller import Labeller, Sentence


@dataclass(kw_only=True)
class BiLstmCnn(Recurrent, Backend):
    """The tagger of Chiu and Nichols (2016). With `crf` it is a Bi-LSTM-CRF (Huang et al. 2015)."""

    crf: bool = False  # whether it also learns which tag follows which
    scheme: Scheme = "bio"
    epochs: Size = 42
    learning_rate: Rate = 0.004
    patience: Size = 15

    def new_network(self) -> Labeller:
        from nerx.neural.recurrent.labeller import Labeller

        return Labeller(self, len(self.tags), self.crf)

    def fit(self, training: Training) -> None:
        from nerx.neural import loop

        labels = sorted({label for batch in training.batches for *_, label in batch.gold})
        places = self.scheme.upper().replace(OUTSIDE, "")
        self.tags = [OUTSIDE, *(f"{place}-{label}" for label in labels for place in places)]
        self.start(training.batches)
        sentences = [sentence for batch in training.batches for sentence in self._sentences(batch)]
        data = [(batch.text, batch.gold) for batch in (*training.batches, *training.dev_batches)]
        task = loop.Task(
            f"Training {self.name}",
            lambda random: self._steps(sentences, random),
            self.network.loss,
            (lambda: self._dev_score(training.dev_batches)) if training.dev_batches else None,
            (self, self.fingerprint, *data),
        )
        loop.train(self.network, task, self, training.progress)
        self.finish()
        self._show_transitions()

    def save(self, folder: Path, **facts: Any) -> None:
        super().save(folder, tags=self.tags)

    def recall(self, facts: dict[str, Any]) -> None:
        self.tags = facts["tags"]

    def load(self, folder: Path) -> None:
        super().load(folder)
        self._show_transitions()

    def score(self, batch: Batch) -> Floats:
        scores: Floats = self.network.score(self.vocabulary(batch), batch.sentence_bounds)
        return scores

    def word_vectors(self) -> WordVectors:
        """The embedding layer as training left it."""
        words = list({**self.pretrained.rows, **self.vocabulary.words})
        reader, rows = self.network.reader, self.vocabulary.rows([""] * len(words), words)
        return WordVectors(words, reader.word_vectors(reader.tensor(rows)).numpy(force=True))

    def _show_transitions(self) -> None:
        if self.crf:
            self.transitions = self.network.transitions.numpy(force=True).copy()

    def _dev_score(self, batches: Sequence[Batch]) -> float:
        """By a decoder with this backend alone, since transitions change the best labelling."""
        from nerx.neural.loop import span_f1

        self._show_transitions()
        decoder, tags = Decoder(), []
        decoder.prepare(Setup([self], Entries([]), lambda *_, **__: batches[0]))
        for batch in batches:
            self.run(batch)
            path, states = decoder.decide(batch).path, decoder.lattice.states
            tags.append([self.tags[tag] for tag in states.tag_indices(self.tags)[path]])
        return span_f1(batches, tags)

    def _sentences(self, batch: Batch) -> list[Sentence]:
        numbers = {tag: number for number, tag in enumerate(self.tags)}
        tags = np.array([numbers[t] for t in tags_from_spans(batch.gold, len(batch), self.scheme)])
        tokens = self.vocabulary(batch)
        return [(tokens[sentence], tags[sentence]) for sentence in batch.sentences()]

    def _steps(self, all_: list[Sentence], random: np.random.Generator) -> list[list[Sentence]]:
        lengths = [len(tags) * random.uniform(0.9, 1.1) for _, tags in all_]
        groups = by_length(lengths, self.step_tokens)
        return [[all_[i] for i in groups[index]] for index in random.permutation(len(groups))]
