"""What the tagger knows of English nouns."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

import numpy as np
from msgspec.structs import replace

from nerx.plugin import (
    Action,
    Batch,
    Encodings,
    Gazetteer,
    Hits,
    Ints,
    Phrases,
    Section,
    Setup,
    Value,
    Word,
    WordFeature,
)
from nerx_osha.english import plural, singular


class Nouns(Gazetteer):
    """A gazetteer whose terms also match in the plural."""

    def read(self, encodings: Encodings) -> Mapping[str, Section]:
        declared = super().read(encodings)
        for entry in list(self.entries):
            phrase, of, rest = entry.term.partition(" of ")
            modifiers, space, head = phrase.rpartition(" ")
            self.entries.append(replace(entry, term=modifiers + space + plural(head) + of + rest))
        return declared

    def prepare(self, setup: Setup) -> None:
        super().prepare(setup)
        # Every third word of a regulation is a listed noun, which a table finds soonest.
        self.senses: dict[str, list[int]] = defaultdict(list)
        others = []
        for number in self.enabled.nonzero()[0].tolist():
            entry = self.entries[number]
            if entry.term.isalpha() and not entry.exact_case:
                self.senses[self.phrases.keys[number]].append(number)
            else:
                others.append(number)
        self.others = np.array(others, np.int64)
        terms = [self.entries[number] for number in others]
        self.longer = Phrases([e.term for e in terms], [e.exact_case for e in terms], setup.analyse)
        self.most_senses = max(map(len, self.senses.values()), default=1)

    def match(self, batch: Batch) -> Hits:
        senses = batch.lexicon.table(self.name, lambda new: self._senses(batch.lexicon.norms[new]))
        numbers = senses.take(batch.types, axis=0)
        tokens, _ = found = (numbers >= 0).nonzero()
        longer = self.longer.find(batch)
        longer = Hits(longer.starts, longer.ends, self.others[longer.entries])
        return Hits.join([Hits(tokens, tokens + 1, numbers[found]), longer])

    def _senses(self, norms: list[str]) -> Ints:
        """A row of entries for each word, filled up with -1."""
        table = np.full((len(norms), self.most_senses), -1)
        for row, norm in enumerate(norms):
            if norm in self.senses:
                table[row, : len(self.senses[norm])] = self.senses[norm]
        return table


class Singular(WordFeature):
    """The norm without a plural ending."""

    def value(self, word: Word) -> Value:
        return singular(word.norm)


@dataclass
class Listed(WordFeature):
    """What the gazetteers say of the word alone: its usual labels, all of them, or its use."""

    aspect: Literal["usual", "all", "use"]

    def prepare(self, setup: Setup) -> None:
        self.labels: dict[str, set[str]] = defaultdict(set)
        for entry in setup.entries:
            usual = entry.priority >= 0 or self.aspect != "usual"
            if usual and not entry.is_rule and entry.action != Action.ban:
                self.labels[entry.term.casefold()].add(entry.label)

    def value(self, word: Word) -> Value:
        one = singular(word.norm)
        labels = self.labels.get(word.norm) or self.labels.get(one) or set()
        if self.aspect == "use":
            labels = {label if label in ("ATT", "UNIT") else "noun" for label in labels}
            return "+".join(sorted(labels)) + "s" * (one != word.norm)
        return "+".join(sorted(labels))
