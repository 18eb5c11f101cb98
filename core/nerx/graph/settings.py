"""From a node's keys to a part with validated settings."""

import dataclasses
import glob
import importlib.util
import re
from pathlib import Path
from typing import Any, get_type_hints

from nerx.base.errors import Faults, NerxError, Origin
from nerx.base.yamlfile import Section
from nerx.graph.host import belongs_to_plugin
from nerx.text.nodes import Part

_IN_PACKAGE = re.compile(r"([A-Za-z_][\w.]+):([^/\\].*)")


def settings_of(kind: type[Part]) -> list[dataclasses.Field[Any]]:
    """A part's settings, its own before those that go by keyword only."""
    part: Any = kind
    fields = dataclasses.fields(part) if dataclasses.is_dataclass(part) else ()
    return sorted(
        (field for field in fields if field.init), key=lambda field: field.kw_only is True
    )


def make_part(kind: type[Part], name: str, section: Section) -> Part:
    fields, faults, values = settings_of(kind), Faults(), {}
    hints = get_type_hints(kind, include_extras=True) if fields else {}
    with faults.caught():
        section.allow(["use", *(field.name for field in fields)], f"setting of '{section['use']}',")
    for field in fields:
        with faults.caught():
            if section.get(field.name) is not None:
                values[field.name] = _value(section, field.name, hints[field.name])
            elif field.default is field.default_factory is dataclasses.MISSING:
                raise NerxError(f"node '{name}' lacks '{field.name}'. Add it.", section.origin)
    faults.raise_any()
    with faults.caught(section.origin):
        part = kind(**values)
    faults.raise_any()
    part.name, part.origin = name, section.origin
    return part


def _value(section: Section, key: str, hint: Any) -> Any:
    if hint not in (Path, Path | None, list[Path]):
        return section.convert(key, hint)
    folder, origin = section.folder_of(key), section.origin_of(key)
    paths = [path for text in section.read(key, list[str]) for path in _find(text, folder, origin)]
    if hint == list[Path]:
        return list(dict.fromkeys(paths))
    if len(paths) != 1:
        raise NerxError(f"'{key}' takes one path, not {len(paths)}.", origin)
    return paths[0]


def _find(text: str, folder: Path, origin: Origin) -> list[Path]:
    """The files for a path or a glob, counted from the graph's folder or from `a.package:`."""
    if (folder / text).exists():
        return [folder / text]
    # Finding a subpackage imports its parents, and a graph may run no code but a plugin's.
    if (match := _IN_PACKAGE.fullmatch(text)) and belongs_to_plugin(match[1]):
        try:
            package = importlib.util.find_spec(match[1])
        except ImportError:
            package = None
        if package and package.submodule_search_locations:
            folder, text = Path(next(iter(package.submodule_search_locations))), match[2]
    if found := sorted(glob.glob(text, root_dir=folder)):  # noqa: PTH207 (it may be absolute)
        return [folder / name for name in found]
    raise NerxError(f"there is no file {folder / text}. Check the path.", origin)
