"""From a graph as written to its parts in running order, with every fault found first."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass

import networkx as nx

from nerx.base.errors import Faults, NerxError, Origin, unknown
from nerx.base.files import Encodings
from nerx.base.yamlfile import Section
from nerx.features.extractors import Feature
from nerx.graph.host import HOST, Host
from nerx.graph.settings import make_part, settings_of
from nerx.graph.spec import GraphSpec
from nerx.models.backend import Backend
from nerx.text.nodes import DocumentNode, Part

# Any number of nodes, or none, may add to these. Hits also have a layer per kind: "hits:LOC".
SHARED_LAYERS = ("hits", "scores", "constraints")


@dataclass
class Graph:
    spec: GraphSpec
    parts: list[Part]  # in running order
    flow: "nx.DiGraph[str]"  # an edge from each node to those that need it, by name
    unused: list[str]  # nodes that no output needs
    disabled: set[str]  # constraints that the user switched off

    def with_needs(self, names: Iterable[str]) -> set[str]:
        """These nodes, and all that they need."""
        return _with_needs(self.flow, names)


def _with_needs(flow: "nx.DiGraph[str]", names: Iterable[str]) -> set[str]:
    return {needed for name in names for needed in (name, *nx.ancestors(flow, name))}


def assemble(spec: GraphSpec, host: Host, *, trained: bool = True) -> Graph:
    """If there is no `trained` model, and none is to be made, optional backends are left out."""
    return _Assembly(spec, host, trained).graph()


class _Assembly:
    def __init__(self, spec: GraphSpec, host: Host, trained: bool) -> None:
        self.trained = trained
        self.spec, self.host, self.faults = spec, host, Faults()
        self.faults.messages += spec.faults.messages
        self.parts: dict[str, Part] = {}
        self.givers: dict[str, list[str]] = defaultdict(list)
        self.failed: set[str] = set()
        self.disabled: set[str] = set()
        self.flow: nx.DiGraph[str] = nx.DiGraph()

    def graph(self) -> Graph:
        for name, section in self.spec.nodes.items():
            self._add(name, section)
        linked: set[str] = set()
        while pending := [name for name in self.parts if name not in linked]:
            linked.update(pending)
            for name in pending:
                self._link(self.parts[name])
        self._check()
        self.faults.raise_any()

        decoder = self.givers["spans"][0]
        needed = _with_needs(self.flow, {decoder, *nx.descendants(self.flow, decoder)})
        rank = {n: (isinstance(p, DocumentNode), i) for i, (n, p) in enumerate(self.parts.items())}
        order = list(nx.lexicographical_topological_sort(self.flow, key=rank.__getitem__))
        parts = [self.parts[name] for name in order if name in needed]
        return Graph(
            self.spec, parts, self.flow, [n for n in order if n not in needed], self.disabled
        )

    def _add(self, name: str, section: Section) -> None:
        self.failed.add(name)
        with self.faults.caught(section.origin_of("use")):
            if name in self.parts:
                raise NerxError(f"'{name}' is at {self.parts[name].origin} too. Rename one.")
            part = make_part(self.host.part(section.read("use", str)), name, section)
            declared = part.read(Encodings(self.spec.encodings))
            self.failed.remove(name)
            if isinstance(part, Backend) and part.optional and not self.trained:
                return
            self.parts[name] = part
            self.flow.add_node(name)
            for layer in part.gives():
                self.givers[layer].append(name)
            for other, settings in declared.items():
                if other in self.spec.disable:
                    self.disabled.add(other)
                else:
                    self._add(other, settings)

    def _link(self, part: Part) -> None:
        needs = part.needs()
        for layer in needs:
            origin = (needs[layer] if isinstance(needs, dict) else part.origin) or self.spec.origin
            if not self.givers.get(layer) and layer not in self.failed:
                self._add_feature(layer, origin)
            givers = [name for name in self.givers.get(layer, ()) if self._feeds(name, part)]
            self.flow.add_edges_from((giver, part.name) for giver in givers)
            if not givers and layer not in SHARED_LAYERS and not self._explained(layer):
                self.faults.add(self._missing(part, layer), origin)
            for giver in givers:
                if isinstance(self.parts[giver], DocumentNode) and not isinstance(
                    part, DocumentNode
                ):
                    cause = f"node '{part.name}' works on sentences, so it cannot follow '{giver}'"
                    self.faults.add(f"{cause}, which works on whole documents.", origin)

    def _feeds(self, giver: str, part: Part) -> bool:
        """Rules see the hits of other rule nodes only if those are listed first."""
        if type(self.parts[giver]) is type(part) and "hits" in part.gives():
            return list(self.parts).index(giver) < list(self.parts).index(part.name)
        return True

    def _add_feature(self, layer: str, origin: Origin) -> None:
        """A feature needs no node: `suffix:3` is the part `suffix` with its first setting."""
        use, _, argument = layer.partition(":")
        try:
            kind = self.host.part(use)
        except NerxError:
            return
        if issubclass(kind, Feature):
            settings = {field.name: argument for field in settings_of(kind)[:1] if argument}
            if settings or not argument:
                self._add(layer, Section(origin, {"use": use, **settings}))

    def _explained(self, layer: str) -> bool:
        """Whether a node that could not be made may be why this layer is missing."""
        if layer.startswith("hits:") or layer in ("tokens", "words", "sentences", "spans"):
            return bool(self.failed & set(self.spec.nodes))
        return layer in self.failed

    def _missing(self, part: Part, layer: str) -> str:
        given = [name for name, givers in self.givers.items() if set(givers) - {part.name}]
        if layer.startswith("hits:"):
            kinds = [name[5:] for name in given if name.startswith("hits:")]
            return "no earlier gazetteer or rule has this label: " + unknown(
                "kind", layer[5:], kinds
            )
        if layer in ("pos", "lemma", "deprel", "heads"):
            remedy = "Add a node such as {use: stanza, language: en} to the graph."
            return f"node '{part.name}' needs '{layer}', which a parser gives. {remedy}"
        features = self.host.plugin(HOST).contributions["features"]
        layers = [name for name in (*given, *features) if not name.startswith("hits:")]
        return f"node '{part.name}' needs what no node gives: {unknown('layer', layer, layers)}"

    def _check(self) -> None:
        for layer, (first, *others) in ((k, v) for k, v in self.givers.items() if v):
            for other in others if layer.partition(":")[0] not in SHARED_LAYERS else ():
                cause = f"nodes '{first}' and '{other}' both give '{layer}'. Remove one."
                self.faults.add(cause, self.parts[other].origin)
        if not self.givers.get("spans") and not self._explained("spans"):
            self.faults.add(
                "no node gives spans. Add 'extends: nerx', or a decoder.", self.spec.origin
            )
        for group in nx.strongly_connected_components(self.flow):
            if (circle := self.flow.subgraph(group)).number_of_edges():
                names = [giver for giver, *_ in nx.find_cycle(circle)]
                cause = (
                    f"these nodes need each other: {' -> '.join([*names, names[0]])}. Cut one link."
                )
                self.faults.add(cause, self.parts[names[0]].origin)
