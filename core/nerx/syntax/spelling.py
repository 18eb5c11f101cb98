"""One spelling for a parser to see, however a word was typed."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from functools import cached_property

from nerx.syntax.treebank import Tree

SPELLING_FILE = "spelling.json"


@dataclass
class Spelling:
    letters: dict[str, str] = field(default_factory=dict)  # each with what replaces it
    lemmas: dict[str, str] = field(default_factory=dict)  # the way back for respelt lemmas

    def of(self, word: str) -> str:
        return word.translate(self._table) or word

    def of_trees(self, trees: Iterable[Tree]) -> list[Tree]:
        return [
            [replace(word, form=self.of(word.form), lemma=self.of(word.lemma)) for word in tree]
            for tree in trees
        ]

    def learn_lemmas(self, trees: Iterable[Tree]) -> None:
        """Remember how each lemma is most often written."""
        counts = Counter(word.lemma for tree in trees for word in tree if word.lemma != word.form)
        written = {self.of(lemma): lemma for lemma, _ in reversed(counts.most_common())}
        self.lemmas = {key: lemma for key, lemma in sorted(written.items()) if key != lemma}

    @cached_property
    def _table(self) -> dict[int, str]:
        return str.maketrans(self.letters)
