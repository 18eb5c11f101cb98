"""What the tagger and the coreference node share: how they read words, and how they are stored."""

from __future__ import annotations

from abc import abstractmethod
from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any

from msgspec import Meta
from xxhash import xxh3_64_hexdigest

from nerx.base.errors import NerxError, needs_extra, unknown
from nerx.linking.vectors import WordVectors
from nerx.neural.recurrent.vectors import Vectors
from nerx.neural.recurrent.vocabulary import Vocabulary
from nerx.neural.schedule import Schedule
from nerx.text.batch import Batch
from nerx.text.nodes import Part, Setup, Trainable

if TYPE_CHECKING:
    from torch import nn

Size = Annotated[int, Meta(ge=1)]
OptionalSize = Annotated[int, Meta(ge=0)]
Rate = Annotated[float, Meta(gt=0)]
Share = Annotated[float, Meta(ge=0, lt=1)]


@dataclass(kw_only=True)
class Recurrent(Part, Trainable, Schedule):
    """A part whose network reads sentences with a BiLSTM. The sizes are the paper's."""

    vectors: str | None = None  # a node that uses `vectors`; without one, words start at random
    word_size: Size = 100  # where there are no `vectors`, which have their own
    case_size: OptionalSize = 8  # of the word-level features; 0 leaves them out
    character_size: OptionalSize = 30  # of the CNN over characters; 0 leaves it out
    kernel: Size = 3  # characters that the CNN sees at once
    state_size: Annotated[int, Meta(ge=2, multiple_of=2)] = 400  # of both directions together
    dropout: Share = 0.5
    step_tokens: Size = 600  # the size of a training step

    def needs(self) -> Iterable[str]:
        return ("words", "sentences", *([self.vectors] if self.vectors else []))

    def prepare(self, setup: Setup) -> None:
        with needs_extra("neural"):
            import safetensors  # noqa: F401
            import torch  # noqa: F401

        tables = {part.name: part.table for part in setup.find(Vectors)}
        if self.vectors and self.vectors not in tables:
            raise NerxError(unknown("node with vectors", self.vectors, tables), self.origin)
        self.pretrained = tables[self.vectors] if self.vectors else WordVectors()
        numbers = self.pretrained.vectors.astype("int8").tobytes()
        self.fingerprint = xxh3_64_hexdigest(" ".join(self.pretrained.rows).encode() + numbers)

    @abstractmethod
    def new_network(self) -> nn.Module: ...

    def start(self, batches: Iterable[Batch]) -> None:
        """Make an untrained network for the words of these batches."""
        import torch

        torch.manual_seed(self.seed)
        self.vocabulary = Vocabulary.of(batches, self.pretrained.rows)
        self.network = self.new_network()

    def finish(self) -> None:
        """Round the weights, so that the network works just as it will once stored."""
        from nerx.neural import storage

        storage.restore(self.network, storage.halved(storage.learnt(self.network)))

    def save(self, folder: Path, **facts: Any) -> None:
        from nerx.neural import storage

        facts["words"] = list(self.vocabulary.words)
        facts["alphabet"] = "".join(self.vocabulary.alphabet)
        facts["fingerprint"] = self.fingerprint
        weights = storage.halved(storage.learnt(self.network))
        storage.write_tensors(folder / storage.WEIGHTS, weights, facts)

    def load(self, folder: Path) -> None:
        from nerx.neural import storage

        weights, facts = storage.read_tensors(folder / storage.WEIGHTS)
        if facts["fingerprint"] != self.fingerprint:
            raise NerxError(
                f"node '{self.name}' was trained with other word vectors than the graph now names. "
                "Restore those, or train anew with `nerx train`.",
                folder.parent,
            )
        self.vocabulary = Vocabulary(facts["words"], facts["alphabet"], self.pretrained.rows)
        self.recall(facts)
        self.network = self.new_network().eval()
        storage.restore(self.network, weights)

    def recall(self, facts: dict[str, Any]) -> None:
        """Take back what `save` was given."""
