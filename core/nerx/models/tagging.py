"""A CRF whose tags become a column, such as parts of speech or word breaks."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from pathlib import Path

from nerx.base.files import Encodings
from nerx.base.yamlfile import Section
from nerx.features.extractors import Feature
from nerx.models.chain import Chain
from nerx.models.viterbi import Paths
from nerx.models.weights import Weights
from nerx.text.batch import Batch
from nerx.text.columns import Column


@dataclass
class ColumnTagger(Feature):
    """The best tag of each token, by weights that `train_weights` made and saved in `folder`."""

    folder: Path

    def read(self, encodings: Encodings) -> Mapping[str, Section]:
        self.use(Weights.load(self.folder))
        return {}

    def use(self, weights: Weights) -> None:
        self.weights, self.paths = weights, Paths(Chain.unconstrained(weights.transitions))

    def needs(self) -> Iterable[str]:
        return ("words", "sentences", *self.weights.columns)

    def column(self, batch: Batch) -> Column:
        path = self.paths.best(self.weights.score(batch), batch.spaced, batch.sentence_bounds)
        return Column.coded(path, tuple(self.weights.tags))
