"""The paper's word and character features: how often a word stood in or beside a mention."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import msgspec
import numpy as np

from nerx.plugin import Batch, Column, Node, Trainable, Training

# Each feature's role, and how many last characters of the word it counts (0 for the whole word).
_FEATURES = {
    "kernel": ("kernel", 0),
    "modifier": ("modifier", 0),
    "left_indicator": ("left", 0),
    "right_indicator": ("right", 0),
    "s_kernel_suffix": ("kernel", 1),
    "d_kernel_suffix": ("kernel", 2),
    "s_modifier_suffix": ("modifier", 1),
    "d_modifier_suffix": ("modifier", 2),
}


@dataclass
class Roles(Node, Trainable):
    """Gives a column for each setting. It is "yes" where the count exceeds that threshold."""

    kernel: int = 3  # the last word of a mention
    modifier: int = 3  # any other word of one
    left_indicator: int = 1  # the word before one
    right_indicator: int = 1  # the word after one
    s_kernel_suffix: int = 10  # a kernel's last character
    d_kernel_suffix: int = 10  # its last two
    s_modifier_suffix: int = 10
    d_modifier_suffix: int = 10

    def gives(self) -> Iterable[str]:
        return _FEATURES

    def fit(self, training: Training) -> None:
        seen = [pair for batch in training.batches for pair in _roles(batch)]
        self.confirmed: dict[str, set[str]] = {}
        for feature, (role, length) in _FEATURES.items():
            counts = Counter(
                word[-length:] for r, word in seen if r == role and len(word) >= length
            )
            threshold = getattr(self, feature)
            self.confirmed[feature] = {key for key, count in counts.items() if count > threshold}

    def save(self, folder: Path) -> None:
        (folder / "roles.json").write_bytes(msgspec.json.encode(self.confirmed, order="sorted"))

    def load(self, folder: Path) -> None:
        data = (folder / "roles.json").read_bytes()
        self.confirmed = msgspec.json.decode(data, type=dict[str, set[str]])

    def run(self, batch: Batch) -> None:
        def flags(new: slice) -> np.ndarray:
            rows = [
                [norm[-length:] in self.confirmed[name] for name, (_, length) in _FEATURES.items()]
                for norm in batch.lexicon.norms[new]
            ]
            return np.array(rows, np.uint8).reshape(-1, len(_FEATURES))

        table = batch.lexicon.table(self.name, flags)[batch.types]
        for feature, ids in zip(_FEATURES, table.T, strict=True):
            batch.columns[feature] = Column.coded(ids, (None, "yes"))


def _roles(batch: Batch) -> Iterator[tuple[str, str]]:
    norms = [word.norm for word in batch.words()]
    for first, end, _ in batch.gold:
        yield "kernel", norms[end - 1]
        yield from (("modifier", norm) for norm in norms[first : end - 1])
        if not batch.starts_sentence[first]:
            yield "left", norms[first - 1]
        if end < len(batch) and not batch.starts_sentence[end]:
            yield "right", norms[end]
