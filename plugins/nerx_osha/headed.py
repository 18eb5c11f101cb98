"""A CRF for phrases whose last word decides their class."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np

from nerx.plugin import (
    Backend,
    Batch,
    CrfSettings,
    Evidence,
    Floats,
    Ints,
    NerxError,
    Training,
    Weights,
    kernel,
    parse_templates,
    tags_from_spans,
    train_weights,
)

_PHRASE = "phrase"


@dataclass
class HeadedCrf(Backend, CrfSettings):
    """Learns the edges of a phrase once for all classes, and the class from the phrase's head.

    A plain CRF must learn the edges anew for each class, which starves the rare ones.
    """

    templates: list[str]  # for the edges
    head_templates: list[str]  # for the class; offsets count from the last token
    apart: list[str] = field(default_factory=list)  # labels with edges of their own kind
    head_c2: float = 0.3  # the classes are always learnt by L-BFGS

    def __post_init__(self) -> None:
        self.parsed = parse_templates(self.templates), parse_templates(self.head_templates)

    def needs(self) -> Iterable[str]:
        columns = (term.column for templates in self.parsed for t in templates for term in t)
        return ("words", "sentences", *dict.fromkeys(columns))

    def fit(self, training: Training) -> None:
        batches, progress = training.batches, training.progress
        heads = [_Heads(batch, self.apart) for batch in batches]
        some_class = next((label for batch in heads for label in batch.classes.values()), None)
        if some_class is None:
            raise NerxError(
                f"all the corpus's labels are in 'apart' of node '{self.name}'. Use a plain crf."
            )
        tags = [
            tags_from_spans(
                [(a, b, c if c in self.apart else _PHRASE) for a, b, c in batch.gold],
                len(batch),
                "bioes",
            )
            for batch in batches
        ]
        classes = [
            [batch.classes.get(token, some_class) for token in range(len(batch))] for batch in heads
        ]
        settings = CrfSettings(c1=0.02, c2=self.head_c2, iterations=60, all_states=True)
        self._use(
            train_weights(self.parsed[0], batches, tags, self, progress),
            train_weights(self.parsed[1], heads, classes, settings, progress),
        )

    def save(self, folder: Path) -> None:
        for name, weights in (("edges", self.edges), ("heads", self.heads)):
            (folder / name).mkdir()
            weights.save(folder / name)

    def load(self, folder: Path) -> None:
        edges, heads = Weights.load(folder / "edges"), Weights.load(folder / "heads")
        if (edges.templates, heads.templates) != self.parsed:
            raise NerxError(
                f"this model was trained with other feature templates than node '{self.name}' has. "
                "Train it anew with `nerx train`.",
                folder.parent,
            )
        self._use(edges, heads)

    def score(self, batch: Batch) -> Floats:
        classes = self.heads.score(batch)
        return _joint(
            self.edges.score(batch), classes, np.exp(classes), self._edge_of, self._class_of
        )

    def evidence(self, batch: Batch, first: int, end: int, label: str) -> Iterator[Evidence]:
        edge = (0, end - first, label if label in self.apart else _PHRASE)
        yield from self.edges.evidence(batch, first, tags_from_spans([edge], end - first, "bioes"))
        yield from self.heads.evidence(batch, end - 1, [label])

    def _use(self, edges: Weights, heads: Weights) -> None:
        self.edges, self.heads = edges, heads
        joint = []  # each tag, with its column among the edges and, at a head, among the classes
        for edge, tag in enumerate(edges.tags):
            if tag[2:] == _PHRASE:
                joint += [
                    (tag[:2] + label, edge, i if tag[0] in "ES" else -1)
                    for i, label in enumerate(heads.tags)
                ]
            else:
                joint.append((tag, edge, -1))
        self.tags, edge_of, class_of = zip(*joint, strict=True)
        self._edge_of, self._class_of = np.array(edge_of), np.array(class_of)
        self.transitions = edges.transitions[np.ix_(edge_of, edge_of)]


class _Heads(Batch):
    """A batch whose only sentences are its phrases' heads, for a CRF to classify."""

    def __init__(self, batch: Batch, apart: list[str]) -> None:
        vars(self).update(vars(batch))
        self.classes = {end - 1: label for _, end, label in batch.gold if label not in apart}

    def sentences(self) -> Iterator[slice]:
        return (slice(head, head + 1) for head in self.classes)


@kernel
def _joint(edges: Floats, classes: Floats, odds: Floats, edge_of: Ints, class_of: Ints) -> Floats:
    """A tag's score is its edge's, and at a head also the log probability of its class."""
    scores = np.empty((len(edges), len(edge_of)), np.float32)
    shares = np.zeros(classes.shape[1] + 1, np.float32)  # the last stays 0, for no class
    for token in range(len(edges)):
        total = np.float32(0)
        for label in range(classes.shape[1]):
            total += odds[token, label]
        total = np.log(total)
        for label in range(classes.shape[1]):
            shares[label] = classes[token, label] - total
        for tag in range(len(edge_of)):
            scores[token, tag] = edges[token, edge_of[tag]] + shares[class_of[tag]]
    return scores
