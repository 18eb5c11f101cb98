"""The hooks through which a plugin contributes. Each returns a dict from a name to a thing."""

from collections.abc import Callable, Iterator, Mapping
from pathlib import Path

import pluggy

from nerx.base.files import Encodings
from nerx.text.document import Doc
from nerx.text.nodes import Part

API_VERSION = 1

hookspec = pluggy.HookspecMarker("nerx")
hookimpl = pluggy.HookimplMarker("nerx")

# A part's class, or "module:Class" for one that should be imported only when a graph uses it.
Parts = Mapping[str, type[Part] | str]
Reader = Callable[[Path, Encodings], Iterator[Doc]]


class Hooks:
    @hookspec
    def nerx_tokenizers(self) -> Parts:
        """Subclasses of `Tokenizer`."""
        raise NotImplementedError

    @hookspec
    def nerx_matchers(self) -> Parts:
        """Subclasses of `Matcher`."""
        raise NotImplementedError

    @hookspec
    def nerx_features(self) -> Parts:
        """Subclasses of `Feature`."""
        raise NotImplementedError

    @hookspec
    def nerx_constraints(self) -> Parts:
        """Subclasses of `Constraint`."""
        raise NotImplementedError

    @hookspec
    def nerx_backends(self) -> Parts:
        """Subclasses of `Backend`."""
        raise NotImplementedError

    @hookspec
    def nerx_nodes(self) -> Parts:
        """Any other subclasses of `Node` or `DocumentNode`."""
        raise NotImplementedError

    @hookspec
    def nerx_graphs(self) -> Mapping[str, Path]:
        """Graph files by profile. The one called "default" is used when none is named."""
        raise NotImplementedError

    @hookspec
    def nerx_readers(self) -> Mapping[str, Reader]:
        """Readers of input files, by suffix, such as ".xml"."""
        raise NotImplementedError


def graphs_in(folder: Path) -> dict[str, Path]:
    """A folder's graph files by profile, for `nerx_graphs`."""
    return {path.stem: path for path in sorted(folder.glob("*.yaml"))}
