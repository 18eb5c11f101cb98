"""The node that matches gazetteer files."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Literal

import numpy as np

from nerx.base.errors import Faults
from nerx.base.files import Encodings
from nerx.base.yamlfile import Section
from nerx.gazetteers.hits import Hits, Matcher
from nerx.gazetteers.phrases import Phrases
from nerx.gazetteers.reader import read_gazetteer
from nerx.text.batch import Batch
from nerx.text.nodes import Setup

ActionName = Literal["feature", "bonus", "fact", "ban"]


@dataclass
class Gazetteer(Matcher):
    """Matches word lists, whole tokens only, under the graph's normalisation."""

    files: list[Path] = field(default_factory=list)
    action: ActionName = "fact"  # unless a file or a row says otherwise
    case: Literal["ignore", "exact"] = "ignore"  # likewise
    priority: int = 0  # added to every entry's

    def read(self, encodings: Encodings) -> Mapping[str, Section]:
        self.entries, faults = [], Faults()
        defaults = {"action": self.action, "case": self.case}
        for path in self.files:
            with faults.caught():
                self.entries += read_gazetteer(path, encodings, defaults)
        faults.raise_any()
        for entry in self.entries if self.priority else ():
            entry.priority += self.priority
        return {}

    def prepare(self, setup: Setup) -> None:
        super().prepare(setup)
        terms = [entry.term for entry in self.entries]
        self.phrases = Phrases(terms, [entry.exact_case for entry in self.entries], setup.analyse)
        self.enabled = np.ones(len(terms), np.bool_)
        if setup.disabled:
            keys = Phrases(setup.disabled, [False] * len(setup.disabled), setup.analyse).keys
            listed = np.array(self.phrases.keys, object)
            for name, key in zip(setup.disabled, keys, strict=True):
                if (same := listed == key).any():
                    self.enabled &= ~same
                    setup.found_disabled.add(name)

    def match(self, batch: Batch) -> Hits:
        hits = self.phrases.find(batch)
        return hits[self.enabled[hits.entries]]
