"""What the tagger knows of English nouns."""

from collections import defaultdict
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Literal

from msgspec.structs import replace

from nerx.plugin import (
    Action,
    Encodings,
    Gazetteer,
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
