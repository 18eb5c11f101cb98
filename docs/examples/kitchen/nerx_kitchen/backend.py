import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from nerx.plugin import Backend, Batch, Floats, Training, tags_from_spans


@dataclass
class Tally(Backend):
    """Counts the tags seen with each value of some columns, and multiplies their shares."""

    columns: list[str]
    smoothing: float = 0.1

    def needs(self) -> Iterable[str]:
        return self.columns

    def fit(self, training: Training) -> None:
        counts: dict[str, Counter[str]] = defaultdict(Counter)
        for batch in training.batches:
            tags = tags_from_spans(batch.gold, len(batch))
            for token, clue in self.clues(batch):
                counts[clue][tags[token]] += 1
        self.tags = sorted(set().union(*counts.values()))
        self.counts = {clue: [seen[tag] for tag in self.tags] for clue, seen in counts.items()}

    def score(self, batch: Batch) -> Floats:
        scores = np.zeros((len(batch), len(self.tags)))
        for token, clue in self.clues(batch):
            if clue in self.counts:
                counts = np.add(self.counts[clue], self.smoothing)
                scores[token] += np.log(counts / counts.sum())
        return scores

    def clues(self, batch: Batch) -> Iterator[tuple[int, str]]:
        for name in self.columns:
            for token, value in enumerate(batch.columns[name].values()):
                yield token, f"{name}={value}"

    def save(self, folder: Path) -> None:
        (folder / "tally.json").write_text(json.dumps([self.tags, self.counts]))

    def load(self, folder: Path) -> None:
        self.tags, self.counts = json.loads((folder / "tally.json").read_text())
