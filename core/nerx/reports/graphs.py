"""Plugins and graphs in the terminal."""

from collections.abc import Iterator

from rich.console import RenderableType
from rich.padding import Padding
from rich.table import Table

from nerx.base.errors import NerxError
from nerx.graph.assembly import Graph
from nerx.graph.host import Host
from nerx.reports.terminal import plain, table
from nerx.text.nodes import DocumentNode


def plugins_report(host: Host) -> Iterator[RenderableType]:
    for name in host.names:
        yield plain(name, "bold") + plain(f"  ({host.package(name)})", "dim")
        details = Table.grid(padding=(0, 2))
        try:
            plugin = host.plugin(name)
        except NerxError as error:
            details.add_row("broken", plain(error), style="red")
        else:
            details.add_row("about", plain(plugin.description))
            for kind, things in plugin.contributions.items():
                if things:
                    details.add_row(kind, plain(", ".join(things)))
        yield Padding(details, (0, 0, 1, 2), expand=False)


def graph_report(graph: Graph) -> Iterator[RenderableType]:
    yield plain(graph.spec.origin, "bold")
    yield plain(graph.spec.description + "\n")
    nodes = table("Node", "Part", "Works on", "Gives", "After")
    names = [part.name for part in graph.parts]
    for part in graph.parts:
        gives = [layer for layer in part.gives() if not layer.startswith("hits:")]
        after = sorted(graph.flow.predecessors(part.name), key=names.index)
        scope = "documents" if isinstance(part, DocumentNode) else "sentences"
        nodes.add_row(
            *map(plain, (part.name, type(part).__name__, scope, ", ".join(gives), ", ".join(after)))
        )
    yield nodes
    if graph.unused:
        yield plain(f"\nLeft out, as no output needs them: {', '.join(graph.unused)}", "dim")
