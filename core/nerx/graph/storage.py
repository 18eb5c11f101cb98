"""Model folders: a manifest, each trained node's weights, and copies of the graph's files."""

import hashlib
import shutil
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

import msgspec

from nerx.base.errors import NerxError, Origin
from nerx.base.files import replacing
from nerx.base.yamlfile import Section
from nerx.graph.settings import settings_of
from nerx.graph.spec import PLAIN_KEYS, GraphSpec
from nerx.graph.tagger import Tagger
from nerx.text.document import Doc
from nerx.text.nodes import Part, Trainable

FORMAT = 1
MANIFEST = "manifest.json"
_COPIES = "files"
_REMEDY = "Restore the model folder, or train it anew."


class Manifest(msgspec.Struct):
    format: int
    plugin: str
    labels: list[str]
    graph: dict[str, Any]
    checksums: dict[str, str]  # SHA-256, by path within the folder
    training_data: list[dict[str, Any]] = []
    scores: dict[str, Any] = {}


class _Version(msgspec.Struct):
    format: int


def check_destination(folder: Path) -> None:
    """Saving replaces the folder, so it must hold a model or nothing."""
    if (
        folder.exists()
        and not (folder / MANIFEST).is_file()
        and (folder.is_file() or any(folder.iterdir()))
    ):
        raise NerxError("this exists and is no model folder. Name a new or empty one.", folder)


def describe_corpus(docs: Sequence[Doc], **names: str) -> dict[str, Any]:
    """An item of a manifest's `training_data`."""
    return {**names, "documents": len(docs), "spans": sum(len(doc.spans) for doc in docs)}


def save_model(
    tagger: Tagger,
    folder: Path | str,
    training_data: list[dict[str, Any]] | None = None,
    scores: Mapping[str, Any] | None = None,
) -> None:
    """Write the whole model or nothing. Files of the user's own in an old folder are kept."""
    folder, spec = Path(folder), tagger.graph.spec
    check_destination(folder)
    with replacing(folder) as draft:
        draft.mkdir()
        nodes = {}
        for part in tagger.parts:
            if isinstance(part, Trainable):
                (draft / part.name).mkdir()
                part.save(draft / part.name)
        used = {part.name: part for part in tagger.parts}
        for name, section in spec.nodes.items():
            if name in used:
                nodes[name] = {**section, **_copy_files(used[name], draft)}
        graph = {key: getattr(spec, key) for key in PLAIN_KEYS}
        checksums = {name: _checksum(draft / name) for name in _files_in(draft)}
        manifest = Manifest(
            FORMAT,
            spec.plugin,
            tagger.labels,
            graph | {"nodes": nodes},
            checksums,
            training_data or [],
            dict(scores or {}),
        )
        (draft / MANIFEST).write_bytes(msgspec.json.format(msgspec.json.encode(manifest)) + b"\n")
        _keep_strangers(folder, draft)


def read_manifest(folder: Path) -> Manifest:
    path = folder / MANIFEST
    try:
        data = path.read_bytes()
        if (version := msgspec.json.decode(data, type=_Version).format) > FORMAT:
            raise NerxError(f"this model has format {version}, which needs a newer nerx.", path)
        return msgspec.json.decode(data, type=Manifest)
    except OSError as error:
        raise NerxError(f"{error.strerror}. Name a folder that `nerx train` wrote.", path) from None
    except (msgspec.DecodeError, UnicodeError) as error:
        raise NerxError(f"the file is damaged ({error}). {_REMEDY}", path) from None


def verify(folder: Path) -> None:
    for name, checksum in read_manifest(folder).checksums.items():
        if not (path := folder / name).is_file():
            raise NerxError(f"this file of the model is missing. {_REMEDY}", path)
        if _checksum(path) != checksum:
            raise NerxError(f"this file of the model is damaged or changed. {_REMEDY}", path)


def stored_graph(folder: Path) -> GraphSpec:
    verify(folder)  # before its copies of the lists are read
    manifest, origin = read_manifest(folder), Origin(folder / MANIFEST)
    spec = GraphSpec(origin, manifest.plugin, model=folder)
    spec.apply(Section(origin, manifest.graph))
    return spec


def _copy_files(part: Part, folder: Path) -> dict[str, Any]:
    """Copy the files that a part's settings name, and give those settings anew."""
    settings: dict[str, Any] = {}
    for field in settings_of(type(part)):
        value = getattr(part, field.name)
        for path in value if isinstance(value, list) else [value]:
            if isinstance(path, Path):
                # A file keeps its name, because a plain list takes its label from it.
                copy = Path(_COPIES, part.name, path.name)
                while (folder / copy).exists():
                    copy = copy.parent / "more" / path.name
                (folder / copy).parent.mkdir(parents=True, exist_ok=True)
                copy = part.keep_file(path, folder / copy).relative_to(folder)
                settings.setdefault(field.name, []).append(copy.as_posix())
    return settings


def _keep_strangers(old: Path, new: Path) -> None:
    if (old / MANIFEST).is_file():
        try:
            own = set(read_manifest(old).checksums)
        except NerxError:
            own = set()
        for name in _files_in(old):
            if name not in own and not (new / name).exists():
                (new / name).parent.mkdir(parents=True, exist_ok=True)
                shutil.copy2(old / name, new / name)


def _files_in(folder: Path) -> list[str]:
    return sorted(
        path.relative_to(folder).as_posix() for path in folder.rglob("*") if path.is_file()
    )


def _checksum(path: Path) -> str:
    with path.open("rb") as file:
        return hashlib.file_digest(file, "sha256").hexdigest()
