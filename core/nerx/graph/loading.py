"""The way in: choosing a graph, and making a tagger of it."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from nerx.base.errors import NerxError, unknown
from nerx.decoding.decoder import Decoder
from nerx.graph.assembly import Graph, assemble
from nerx.graph.host import HOST, Host
from nerx.graph.spec import GraphSpec, read_graph
from nerx.graph.storage import stored_graph, verify
from nerx.graph.tagger import Tagger
from nerx.graph.training import train_graph
from nerx.text.document import Doc
from nerx.text.nodes import Progress, Trainable

Location = Path | str


@dataclass
class Recipe:
    """A graph, ready to be loaded or trained any number of times. `spec` may be changed first."""

    spec: GraphSpec
    host: Host = field(default_factory=Host)

    def assemble(self) -> Graph:
        return assemble(self.spec, self.host)

    def only(self, *nodes: str) -> "Recipe":
        """The graph cut down to these nodes, what they need, and the decoder."""
        graph = self.assemble()
        if missing := sorted(set(nodes) - set(graph.flow)):
            raise NerxError(unknown("node", missing[0], graph.flow))
        kept = graph.with_needs(nodes)
        kept.update(part.name for part in graph.parts if isinstance(part, Decoder))
        sections = {name: section for name, section in self.spec.nodes.items() if name in kept}
        return Recipe(replace(self.spec, nodes=sections, disable=[]), self.host)

    def load(self) -> Tagger:
        graph = assemble(self.spec, self.host, trained=self.spec.model is not None)
        if self.spec.model and any(isinstance(part, Trainable) for part in graph.parts):
            for folder in filter(None, (self.spec.model, self.spec.base_model)):
                verify(folder)
        return Tagger(graph).load(self.spec.model)

    def train(
        self,
        docs: Sequence[Doc],
        dev: Sequence[Doc] = (),
        progress: Progress = lambda *_: None,
        reuse: Sequence[Path] = (),
        source: Sequence[Doc] = (),
    ) -> Tagger:
        return train_graph(self.assemble(), docs, dev, progress, reuse, source)


def recipe(
    plugin: str | None = None,
    profile: str | None = None,
    *,
    graph: Location | None = None,
    model: Location | None = None,
    gazetteers: Sequence[Location] = (),
    rules: Sequence[Location] = (),
    disable: Sequence[str] = (),
    host: Host | None = None,
) -> Recipe:
    """Choose a graph: a file, else a profile, else the one in `model`, else a plugin's default."""
    host = host or Host()
    if plugin:
        host.plugin(plugin)
    if graph and profile:
        raise NerxError("a profile and a graph file were both named. Choose one.")
    if graph:
        spec = read_graph(Path(graph), host, plugin or HOST)
    elif model and not profile:
        spec = stored_graph(Path(model))
    elif plugin:
        spec = read_graph(host.graph(plugin, profile), host, plugin)
    else:
        raise NerxError(f"name a plugin ({', '.join(host.names)}), a graph file or a model folder.")
    if model:
        spec.model, spec.base_model = Path(model), None
    spec.add_files(_many(gazetteers), _many(rules))
    spec.disable += map(str, _many(disable))
    return Recipe(spec, host)


def load(plugin: str | None = None, profile: str | None = None, **options: object) -> Tagger:
    """A tagger for the graph that `recipe` chooses from the same arguments."""
    return recipe(plugin, profile, **options).load()  # type: ignore[arg-type]


def _many(values: Sequence[Location] | Location) -> Sequence[Location]:
    return [values] if isinstance(values, Location) else values
