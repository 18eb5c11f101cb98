"""The transformer backend. It imports torch only once it is trained or loaded."""

from __future__ import annotations

from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import numpy as np
from msgspec import Meta

from nerx.base.arrays import Floats, Ints
from nerx.base.errors import NerxError, needs_extra
from nerx.models.backend import Backend
from nerx.models.tags import OUTSIDE, tags_from_spans
from nerx.neural.schedule import Schedule
from nerx.neural.windows import Window, Windows, by_length
from nerx.text.batch import Batch
from nerx.text.nodes import Setup, Training

if TYPE_CHECKING:
    from nerx.neural.classifier import Classifier

Example = tuple[Window, Ints]  # with the index of each token's tag
_WHOLE_RATE = 0.05  # pretrained weights learn at this share of the rate of new ones


@dataclass
class Transformer(Backend, Schedule):
    """A Hugging Face encoder, fine-tuned by LoRA or whole, that scores the graph's own tokens."""

    encoder: str = "FacebookAI/xlm-roberta-base"  # a hub name, or a folder
    layers: Annotated[int, Meta(ge=1)] | None = None  # use only this many of its lowest layers
    frozen: Annotated[int, Meta(ge=0)] = 0  # so many of its lowest layers do not learn
    rank: Annotated[int, Meta(ge=0)] = 16  # of LoRA; with 0, the encoder's own weights learn
    window: Annotated[int, Meta(ge=8)] = 192  # subwords that are read at once
    step_subwords: Annotated[int, Meta(ge=1)] = 400  # the size of a training step
    keep_empty: Annotated[float, Meta(ge=0, le=1)] = 1.0  # an epoch's share of spanless sentences
    precision: Literal["auto", "float32", "bfloat16", "int8"] = "auto"  # in tagging

    def prepare(self, setup: Setup) -> None:
        with needs_extra("neural"):
            import torch  # noqa: F401
            import transformers  # noqa: F401

    def fit(self, training: Training) -> None:
        import torch

        from nerx.neural import loop, storage

        labels = sorted({label for batch in training.batches for *_, label in batch.gold})
        self.tags = [OUTSIDE, *(f"{place}-{label}" for label in labels for place in "BIES")]
        self._location = self._folder() or self.encoder
        torch.manual_seed(self.seed)
        network = self._network()
        network.for_training()
        examples = [example for batch in training.batches for example in self._examples(batch)]
        dev = [(self._windows(batch), len(batch)) for batch in training.dev_batches]

        def dev_score() -> float:
            best = (network.score(*part).argmax(1) for part in dev)
            return loop.span_f1(training.dev_batches, ([self.tags[i] for i in b] for b in best))

        data = [(batch.text, batch.gold) for batch in (*training.batches, *training.dev_batches)]
        task = loop.Task(
            f"Training {self.name}",
            lambda random: self._steps(examples, random),
            network.loss,
            dev_score if dev else None,
            (self, self._fingerprint, *data),
        )
        rates = {} if self.rank else {"encoder": self.learning_rate * _WHOLE_RATE}
        loop.train(network, task, self, training.progress, rates)
        self._weights = storage.halved(storage.learnt(network))
        self._use(self._network())  # afresh, so that it tags just as it will once stored

    def save(self, folder: Path) -> None:
        from nerx.neural import storage

        facts = {"tags": self.tags, "locations": {self.encoder: self._location}}
        facts["fingerprint"] = self._fingerprint
        storage.write_tensors(folder / storage.WEIGHTS, self._weights, facts)

    def load(self, folder: Path) -> None:
        from nerx.neural import storage

        self._weights, facts = storage.read_tensors(folder / storage.WEIGHTS)
        self.tags = facts["tags"]
        # A stored graph is no longer beside the folder that its setting counted from.
        self._location = self._folder() or facts["locations"].get(self.encoder, self.encoder)
        network = self._network()
        if self._fingerprint != facts["fingerprint"]:
            raise NerxError(
                f"node '{self.name}' was trained on the encoder {', '.join(facts['locations'])}, "
                f"and {self._location} has other weights. Set 'encoder' to the former, "
                "or train anew with `nerx train`.",
                folder.parent,
            )
        self._use(network)

    def score(self, batch: Batch) -> Floats:
        return self._classifier.score(self._windows(batch), len(batch))

    def _folder(self) -> str | None:
        beside = Path(self.origin.path).parent if self.origin else Path()
        folder = beside / Path(self.encoder).expanduser()
        return str(folder.resolve()) if folder.is_dir() else None

    def _network(self) -> Classifier:
        from nerx.neural.classifier import Classifier
        from nerx.neural.encoders import fingerprint, load_encoder

        encoder, tokenizer = load_encoder(self._location, self.layers)
        # The RoBERTa family keeps two of its positions for itself.
        longest = getattr(encoder.config, "max_position_embeddings", self.window + 2) - 2
        self._windows = Windows(tokenizer.backend_tokenizer, min(self.window, longest))
        self._fingerprint = fingerprint(encoder)
        return Classifier(encoder, len(self.tags), self.rank, self.frozen)

    def _use(self, network: Classifier) -> None:
        from nerx.neural.storage import restore

        restore(network, self._weights)
        network.for_tagging(self.precision)
        self._classifier = network

    def _examples(self, batch: Batch) -> list[Example]:
        numbers = {tag: number for number, tag in enumerate(self.tags)}
        tags = np.array([numbers[tag] for tag in tags_from_spans(batch.gold, len(batch), "bioes")])
        return [(window, tags[window.tokens]) for window in self._windows(batch)]

    def _steps(
        self, examples: Sequence[Example], random: np.random.Generator
    ) -> list[list[Example]]:
        kept = [
            (w, tags) for w, tags in examples if tags.any() or random.random() < self.keep_empty
        ]
        # A little noise in the lengths gives each epoch other groups.
        lengths = [len(window.subwords) * random.uniform(0.95, 1.05) for window, _ in kept]
        steps = [[kept[i] for i in group] for group in by_length(lengths, self.step_subwords)]
        return [steps[index] for index in random.permutation(len(steps))]
