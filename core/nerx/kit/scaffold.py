"""Filling in the template of a plugin package."""

import re
from pathlib import Path
from string import Template

from nerx.base.errors import NerxError
from nerx.base.files import replacing
from nerx.graph.hooks import API_VERSION
from nerx.graph.host import Host

_TEMPLATE = Path(__file__).with_name("template")
_NAME = re.compile(r"[A-Za-z0-9]+([-_][A-Za-z0-9]+)*")


def write_plugin(folder: Path, host: Host) -> str:
    """Write a package whose plugin is named after the folder, and return that name."""
    name = folder.resolve().name
    _check(name, folder, host)
    package = f"nerx_{_identifier(name)}"
    blanks = {
        "name": name,
        "package": package,
        "distribution": _distribution(name),
        "api": API_VERSION,
    }
    renamed = {"package": package, "gitignore": ".gitignore"}
    for source in sorted(_TEMPLATE.rglob("*.tmpl")):
        parts = source.relative_to(_TEMPLATE).with_suffix("").parts
        with replacing(folder.joinpath(*(renamed.get(part, part) for part in parts))) as draft:
            draft.write_text(Template(source.read_text("utf-8")).substitute(blanks), "utf-8")
    return name


def _check(name: str, folder: Path, host: Host) -> None:
    if not _NAME.fullmatch(name):
        raise NerxError(
            f"'{name}' cannot name a package. Use the letters a to z and digits, "
            "with single hyphens between words, as in field-notes."
        )
    for other in host.names:
        # An earlier copy of the same package is no rival, as installing replaces it.
        earlier_copy = host.package(other).startswith(f"{_distribution(name)} ")
        if _identifier(other) == _identifier(name) and not earlier_copy:
            raise NerxError(
                f"there is a plugin '{other}' already, from {host.package(other)}. "
                "Choose another name."
            )
    # A fresh clone may be there already.
    if folder.exists() and (folder.is_file() or any(p.name != ".git" for p in folder.iterdir())):
        raise NerxError("this exists and is not empty. Choose another name, or move it.", folder)


def _identifier(name: str) -> str:
    return name.lower().replace("-", "_")


def _distribution(name: str) -> str:
    return f"nerx-{name.lower().replace('_', '-')}"
