"""Reading the documents to be tagged, from files, folders and standard input."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

from nerx.base.errors import NerxError, OnError, Origin, stop
from nerx.base.files import STANDARD_INPUT, Encodings, display_name, joined, read_lines, suffix_of
from nerx.formats import office, sheets
from nerx.formats.corpora import RECORD_SUFFIXES, labelled_docs
from nerx.formats.records import read_records
from nerx.graph.hooks import Reader
from nerx.graph.spec import GraphSpec
from nerx.text.document import Doc

_CONVERSIONS = {
    ".pdf": "plain text, for instance with pdftotext",
    **dict.fromkeys((".doc", ".odt", ".rtf", ".wps", ".pages"), ".docx"),
    **dict.fromkeys((".xls", ".ods", ".numbers"), ".xlsx or .csv"),
    **dict.fromkeys((".zip", ".7z", ".rar", ".tar", ".tgz"), "a folder, by unpacking it"),
}
_NOT_DOCUMENTS = (".", "~$", "Thumbs.db", "desktop.ini", "__MACOSX")  # left by systems and editors


@dataclass
class TextReader:
    spec: GraphSpec = field(default_factory=GraphSpec)
    readers: Mapping[str, Reader] = field(default_factory=dict)  # the plugin's own, by suffix
    encoding: str | None = None
    column: str = "text"
    lines: bool = False  # whether each line of a text file is a document
    on_error: OnError = stop  # for a bad record, or a bad file in a folder

    def read(self, paths: Iterable[Path], output: Path | None = None) -> Iterator[Doc]:
        """A folder's files are read in order of name, except `output`."""
        for path in paths:
            if not path.is_dir():
                yield from self._file(path)
                continue
            for file in sorted(path.rglob("*")):
                hidden = any(p.startswith(_NOT_DOCUMENTS) for p in file.relative_to(path).parts)
                if (
                    file.is_file()
                    and not hidden
                    and not (output and file.resolve() == output.resolve())
                ):
                    try:
                        yield from self._file(file)
                    except NerxError as error:
                        self.on_error(error)

    def _file(self, path: Path) -> Iterator[Doc]:
        encodings, suffix = Encodings(self.spec.encodings, self.encoding), suffix_of(path)
        name, lines = display_name(path), read_lines(path, encodings)
        if suffix in self.readers:
            return self.readers[suffix](path, encodings)
        if suffix in _CONVERSIONS:
            raise _unreadable(suffix, name)
        if suffix in (".conll", ".conllu"):
            return labelled_docs(path, self.spec, encodings)
        if suffix in (".xlsx", ".xlsm"):
            return sheets.read_workbook(path, self.column, self.on_error)
        if suffix in (".csv", ".tsv"):
            return sheets.read_csv(lines, name, self.column, self.on_error)
        if suffix in RECORD_SUFFIXES:
            return read_records(
                read_lines(path, encodings, self.on_error), name, self.column, self.on_error
            )
        if suffix == ".docx":
            return self._texts(office.word_text(path).splitlines(keepends=True), name)
        if suffix in (".html", ".htm", ".xhtml"):
            return self._texts(
                office.page_text(joined(lines, name)).splitlines(keepends=True), name
            )

        first = next(lines, "")
        if first.startswith(("%PDF-", "{\\rtf")):
            raise _unreadable(".pdf" if first[0] == "%" else ".rtf", name)
        if path == STANDARD_INPUT and re.match(rf'\{{.*"{re.escape(self.column)}"\s*:', first):
            return read_records(chain([first], lines), name, self.column, self.on_error)
        return self._texts(chain([first] if first else [], lines), name)

    def _texts(self, lines: Iterable[str], name: str) -> Iterator[Doc]:
        if self.lines:
            for number, line in enumerate(lines, 1):
                yield Doc(line.rstrip("\r\n"), id=f"{name}:{number}", origin=Origin(name, number))
        elif text := joined(lines, name):
            yield Doc(text, id=name, origin=Origin(name))


def _unreadable(suffix: str, name: str) -> NerxError:
    return NerxError(
        f"nerx does not read {suffix} files. Convert it to {_CONVERSIONS[suffix]}.", name
    )
