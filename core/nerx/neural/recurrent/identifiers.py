"""Normalisation on the tagger's own embeddings."""

from nerx.base.errors import NerxError
from nerx.linking.identifiers import Identifiers
from nerx.neural.recurrent.tagger import BiLstmCnn
from nerx.text.nodes import Setup


class LearntIdentifiers(Identifiers):
    """Compares a name with the glossary's terms in the embedding layer of the graph's BiLSTM."""

    def prepare(self, setup: Setup) -> None:
        if not (taggers := setup.find(BiLstmCnn)):
            cause = f"node '{self.name}' needs a 'bilstm' backend. Add one, or use 'identifiers'."
            raise NerxError(cause, self.origin)
        super().prepare(setup)
        self.glossary.vectors = taggers[0].word_vectors()
