"""The contract between the graph and the parts that it assembles."""

from __future__ import annotations

import shutil
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Protocol, TypeVar, cast

from nerx.base.errors import Origin
from nerx.base.files import Encodings
from nerx.base.yamlfile import Section
from nerx.text.batch import Batch
from nerx.text.document import Doc

if TYPE_CHECKING:
    from nerx.gazetteers.entries import Entries

T = TypeVar("T")

# Told what is being done, the steps done so far, and the number of steps if that is known.
Progress = Callable[[str, int, int | None], None]


class Analyse(Protocol):
    def __call__(self, texts: Sequence[str], layer: str = "words") -> Batch:
        """Run just enough of the graph to give one layer."""


@dataclass
class Setup:
    """What a node can ask of its graph before the first text."""

    parts: Sequence[Part]  # in running order
    entries: Entries  # of all the graph's gazetteers and rules
    analyse: Analyse
    disabled: Sequence[str] = ()  # terms and rules that the user switched off
    found_disabled: set[str] = field(default_factory=set)

    def find(self, kind: Callable[..., T]) -> list[T]:
        """The graph's parts of one class, which may be abstract."""
        return [cast("T", part) for part in self.parts if isinstance(part, cast("type", kind))]


@dataclass
class Training:
    """The corpus, after all earlier nodes have run on it. Batches carry `gold`."""

    batches: list[Batch]
    docs: list[Doc]  # with the corpus's spans, and with tokens
    tagged: Callable[[], list[Doc]]  # the same documents with the spans of the earlier nodes
    dev_batches: list[Batch]
    progress: Progress
    source: Sequence[Doc] = ()  # labelled text of another domain, to transfer from


class Part:
    """Something that a graph file can `use`. As a dataclass, its fields are its settings."""

    name = ""  # the node's name in its graph
    origin: Origin | None = None  # where the graph declares it

    def read(self, encodings: Encodings) -> Mapping[str, Section]:
        """Read the files that the settings name. Returns further nodes that they declare."""
        return {}

    def needs(self) -> Iterable[str]:
        """The layers that must be ready first. As a dict, it says where each was asked for."""
        return ("words", "sentences")

    def gives(self) -> Iterable[str]:
        return (self.name,)

    def prepare(self, setup: Setup) -> None:
        """Called once, in running order, before any text is tagged."""

    def keep_file(self, path: Path, copy: Path) -> Path:
        """Put a file that a setting names into a model folder. Returns where it is."""
        return Path((shutil.copytree if path.is_dir() else shutil.copyfile)(path, copy))


class Node(Part, ABC):
    """A part that works on sentences. Long documents pass through it in chunks."""

    @abstractmethod
    def run(self, batch: Batch) -> None:
        """Fill the layers that this node gives. Threads share a node, so keep no state."""


class DocumentNode(Part, ABC):
    """A part that works on a whole document, after its sentences are tagged."""

    def needs(self) -> Iterable[str]:
        return ("spans",)

    @abstractmethod
    def annotate(self, doc: Doc) -> None:
        """Change or add to `doc.spans`, keeping them in order and apart."""


class Trainable(ABC):
    """Mixed into a node that learns from the corpus and is stored in the model folder."""

    @abstractmethod
    def fit(self, training: Training) -> None:
        """Learn. A node whose columns would leak the labels fills them itself, held out."""

    @abstractmethod
    def save(self, folder: Path) -> None:
        """Write plain data, never a pickle, into a folder that is this node's alone."""

    @abstractmethod
    def load(self, folder: Path) -> None: ...
