"""A graph as written: its file, merged with those that it extends."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from nerx.base.errors import Faults, NerxError, Origin
from nerx.base.files import Encodings
from nerx.base.yamlfile import Section, read_yaml
from nerx.graph.host import HOST, Host

USER_PRIORITY = 1000  # what the command line adds outranks what the graph has
_OPTIONS = Origin("<options>")
PLAIN_KEYS = ("description", "encodings", "word_separator", "bare_label", "disable")
_KEYS = (*PLAIN_KEYS, "extends", "model", "base_model", "nodes")
_NODE_NAME = re.compile(r"\w[\w.:-]*")  # it names a folder of the model too


@dataclass
class GraphSpec:
    origin: Origin = _OPTIONS
    plugin: str = HOST  # whose graph this is, or extends
    description: str = ""
    encodings: list[str] = field(default_factory=list)  # of files that are not Unicode
    word_separator: str = " "  # joins the words of a column corpus into raw text
    bare_label: str = "ENT"  # of the spans of a corpus whose tags are only B, I and O
    model: Path | None = None  # the folder with the trained nodes' weights
    base_model: Path | None = None  # with those of the nodes that `model` lacks
    disable: list[str] = field(default_factory=list)  # terms, rules and constraints
    nodes: dict[str, Section] = field(default_factory=dict)
    faults: Faults = field(default_factory=Faults)  # reported together with the nodes' own

    def set(self, node: str, **settings: Any) -> None:
        """Add a node, or change some of its settings. Paths count from the working folder."""
        self._merge(node, Section(_OPTIONS, settings))

    def add_files(self, gazetteers: Sequence[Path | str], rules: Sequence[Path | str]) -> None:
        """Add a user's lists and rules, as hard facts unless they say otherwise."""
        for use, paths in (("gazetteer", gazetteers), ("rules", rules)):
            name = f"user_{use}"
            if paths:
                earlier = self.nodes[name]["files"] if name in self.nodes else []
                folder = self.nodes[name].folder_of("files") if earlier else Path()
                files = [*(str(folder / path) for path in earlier), *map(str, paths)]
                self.set(name, use=use, files=files, priority=USER_PRIORITY)

    def apply(self, top: Section) -> None:
        """Lay the keys of a graph file over what is here."""
        self.origin = top.origin
        with self.faults.caught():
            top.allow(_KEYS)
        with self.faults.caught():
            self.description = top.read("description", str, self.description)
            self.encodings = top.read("encodings", list[str], self.encodings)
            self.word_separator = top.read("word_separator", str, self.word_separator)
            self.bare_label = top.read("bare_label", str, self.bare_label)
            self.disable += top.read("disable", list[str], [])
            for key in top.keys() & {"model", "base_model"}:
                folder = top.read(key, str, "")
                setattr(self, key, top.folder_of(key) / folder if folder else None)
        nodes = top.section("nodes")
        for name in nodes:
            with self.faults.caught():
                if not _NODE_NAME.fullmatch(name):
                    cause = f"'{name}' cannot name a node. Use letters, digits, '_' and '-'."
                    raise NerxError(cause, nodes.origin_of(name))
                if nodes[name] is not None:
                    self._merge(name, nodes.section(name))
                elif self.nodes.pop(name, None) is None:
                    cause = f"node '{name}' is empty, but there is none to remove. Give it a 'use'."
                    raise NerxError(cause, nodes.origin_of(name))

    def _merge(self, name: str, section: Section) -> None:
        """A node that uses another part starts afresh. Else it keeps the settings not named."""
        old = self.nodes.get(name)
        if old is not None and section.get("use", old.get("use")) == old.get("use"):
            merged = Section(section.origin, old)
            merged.origins = {key: old.origin_of(key) for key in old}
            merged.override(section)
            section = merged
        self.nodes[name] = section


def read_graph(
    path: Path, host: Host, plugin: str = HOST, seen: tuple[Path, ...] = ()
) -> GraphSpec:
    """`extends` names `plugin`, `plugin:profile` or another file."""
    if path.resolve() in seen:
        raise NerxError("this graph extends itself. Change its 'extends'.", path)
    top = read_yaml(path, Encodings(["cp1252"]))
    spec, seen = GraphSpec(top.origin), (*seen, path.resolve())
    if base := top.read("extends", str, ""):
        faults = Faults()
        with faults.caught(top.origin_of("extends")):
            if base.endswith((".yaml", ".yml")):
                spec = read_graph(path.parent / base, host, plugin, seen)
            else:
                owner, _, profile = base.partition(":")
                spec = read_graph(host.graph(owner, profile), host, owner, seen)
        faults.raise_any()
    if plugin != HOST:
        spec.plugin = plugin
    spec.apply(top)
    return spec
