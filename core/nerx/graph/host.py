"""Finding plugins by entry point. Only those asked for load, so a broken one harms no other."""

import pkgutil
import sys
from collections.abc import Mapping
from dataclasses import dataclass
from importlib.metadata import EntryPoint, entry_points
from pathlib import Path
from typing import Any

import pluggy

from nerx.base.errors import NerxError, unknown
from nerx.decoding.constraints import Constraint
from nerx.features.extractors import Feature
from nerx.gazetteers.hits import Matcher
from nerx.graph import builtin
from nerx.graph.hooks import API_VERSION, Hooks, Reader
from nerx.models.backend import Backend
from nerx.text.nodes import Part
from nerx.text.tokenizers import Tokenizer

HOST = "nerx"
PART_KINDS: dict[str, type[Part]] = {
    "tokenizers": Tokenizer,
    "matchers": Matcher,
    "features": Feature,
    "constraints": Constraint,
    "backends": Backend,
    "nodes": Part,
}


def belongs_to_plugin(package: str) -> bool:
    top = package.partition(".")[0]
    return hasattr(sys.modules.get(top), "NERX_API") or any(
        point.module.partition(".")[0] == top for point in entry_points(group="nerx")
    )


@dataclass
class Plugin:
    name: str
    description: str
    contributions: dict[str, dict[str, Any]]  # by hook: the part kinds, "graphs" and "readers"

    @property
    def graphs(self) -> Mapping[str, Path]:
        return self.contributions["graphs"]

    @property
    def readers(self) -> Mapping[str, Reader]:
        return self.contributions["readers"]

    @property
    def parts(self) -> dict[str, Any]:
        return {
            name: part for kind in PART_KINDS for name, part in self.contributions[kind].items()
        }


class Host:
    def __init__(self) -> None:
        self._plugins: dict[str, Plugin] = {}
        self.installed: dict[str, list[EntryPoint]] = {}
        for point in entry_points(group="nerx"):
            self.installed.setdefault(point.name, []).append(point)
        self.register(HOST, builtin)

    @property
    def names(self) -> list[str]:
        return sorted({*self.installed, *self._plugins})

    def register(self, name: str, module: object) -> Plugin:
        """Add a plugin that is not installed: any object with hooks and `NERX_API`."""
        if (version := getattr(module, "NERX_API", None)) != API_VERSION:
            raise NerxError(f"it has NERX_API = {version}, but this nerx has {API_VERSION}")
        manager = pluggy.PluginManager("nerx")
        manager.add_hookspecs(Hooks)
        manager.register(module, name)
        manager.check_pending()  # finds a misspelt hook
        contributions = {
            kind: dict(*getattr(manager.hook, f"nerx_{kind}")())
            for kind in (*PART_KINDS, "graphs", "readers")
        }
        for kind, base in PART_KINDS.items():
            for key, part in contributions[kind].items():
                if not isinstance(part, str) and not (
                    isinstance(part, type) and issubclass(part, base)
                ):
                    raise NerxError(f"'{key}' in nerx_{kind} is no subclass of {base.__name__}")
        description = (module.__doc__ or "").strip().partition("\n")[0]
        self._plugins[name] = Plugin(name, description, contributions)
        return self._plugins[name]

    def plugin(self, name: str) -> Plugin:
        if name in self._plugins:
            return self._plugins[name]
        if name not in self.installed:
            raise NerxError(unknown("plugin", name, self.names))
        point, *rivals = self.installed[name]
        try:
            if rivals:
                raise NerxError("more than one package has that name for its plugin")
            return self.register(name, point.load())
        except (Exception, SystemExit) as error:  # a stranger's code can fail in any way
            cause = error if isinstance(error, NerxError) else f"{type(error).__name__}: {error}"
            raise NerxError(
                f"plugin '{name}' from {self.package(name)} is broken: {cause}. "
                "Mend, upgrade or uninstall that package."
            ) from error

    def package(self, name: str) -> str:
        points = self.installed.get(name, [])
        return " and ".join(f"{p.dist.name} {p.dist.version}" for p in points if p.dist) or HOST

    def part(self, reference: str) -> type[Part]:
        """The class for `plugin.part`, or for a part of the host, which has no prefix."""
        owner, _, name = reference.rpartition(".")
        parts = self.plugin(owner or HOST).parts
        if name not in parts:
            prefix = reference.removesuffix(name)
            raise NerxError(unknown("part", reference, (prefix + other for other in parts)))
        part = parts[name]
        return pkgutil.resolve_name(part) if isinstance(part, str) else part  # type: ignore[no-any-return]

    def graph(self, plugin: str, profile: str | None = None) -> Path:
        graphs = self.plugin(plugin).graphs
        if (profile := profile or "default") not in graphs:
            raise NerxError(unknown(f"profile of plugin '{plugin}',", profile, graphs))
        return Path(graphs[profile])
