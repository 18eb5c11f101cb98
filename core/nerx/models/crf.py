"""The CRF backend."""

from collections.abc import Iterable
from dataclasses import dataclass
from pathlib import Path

from nerx.base.arrays import Floats
from nerx.base.errors import NerxError
from nerx.features.templates import Keys, parse_templates
from nerx.models.backend import Backend, Evidence
from nerx.models.crfsuite import CrfSettings
from nerx.models.tags import Scheme, tags_from_spans
from nerx.models.training import train_weights
from nerx.models.weights import Weights
from nerx.text.batch import Batch
from nerx.text.nodes import Training


@dataclass
class Crf(Backend, CrfSettings):
    """A linear-chain CRF: trained by CRFsuite, and run from tables without it."""

    templates: list[str]
    scheme: Scheme = "bioes"

    def __post_init__(self) -> None:
        self.parsed = parse_templates(self.templates)

    def needs(self) -> Iterable[str]:
        return ("words", "sentences", *Keys(self.parsed).names)

    def fit(self, training: Training) -> None:
        tags = [tags_from_spans(b.gold, len(b), self.scheme) for b in training.batches]
        self._use(train_weights(self.parsed, training.batches, tags, self, training.progress))

    def save(self, folder: Path) -> None:
        self.weights.save(folder)

    def load(self, folder: Path) -> None:
        weights = Weights.load(folder)
        if changed := set(weights.templates) ^ set(self.parsed):
            raise NerxError(
                f"this model was trained with other feature templates than node '{self.name}' has "
                f"({', '.join(sorted(map(str, changed)))}). Train it anew with `nerx train`.",
                folder.parent,
            )
        self._use(weights)

    def score(self, batch: Batch) -> Floats:
        return self.weights.score(batch)

    def evidence(self, batch: Batch, first: int, end: int, label: str) -> Iterable[Evidence]:
        tags = tags_from_spans([(0, end - first, label)], end - first, self.scheme)
        return self.weights.evidence(batch, first, tags)

    def _use(self, weights: Weights) -> None:
        self.weights, self.tags, self.transitions = weights, weights.tags, weights.transitions
