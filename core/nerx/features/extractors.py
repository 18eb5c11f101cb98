"""The three ways to write a feature. Each gives one column, named after its node."""

from abc import abstractmethod
from collections.abc import Iterable, Sequence

from nerx.base.errors import NerxError
from nerx.text.batch import Batch
from nerx.text.columns import Column, Value, hash_values
from nerx.text.lexicon import Word
from nerx.text.nodes import Node


class Feature(Node):
    """From a whole batch to a column."""

    @abstractmethod
    def column(self, batch: Batch) -> Column: ...

    def run(self, batch: Batch) -> None:
        batch.columns[self.name] = self.column(batch)


class WordFeature(Feature):
    """From a word's spelling to a value, which is cached along with its effect on the scores."""

    def needs(self) -> Iterable[str]:
        return ("words",)

    @abstractmethod
    def value(self, word: Word) -> Value:
        """None where the feature does not apply."""

    def column(self, batch: Batch) -> Column:
        lexicon = batch.lexicon
        hashes = lexicon.table(
            self.name, lambda new: hash_values(map(self.value, lexicon.words[new]))
        )
        return Column(batch.types, hashes, lambda t: self.value(lexicon.words[t]), by_type=True)


class SentenceFeature(Feature):
    """From the words of a sentence to a value for each."""

    @abstractmethod
    def values(self, words: list[Word]) -> Sequence[Value]: ...

    def column(self, batch: Batch) -> Column:
        values: list[Value] = []
        for sentence in batch.sentences():
            values += self.values(batch.words(sentence))
            if len(values) != sentence.stop:
                raise NerxError(f"{type(self).__name__}.values must give one value for each word.")
        return Column.of(values)
