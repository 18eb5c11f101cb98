"""Reading the documents to be tagged, from files, folders and standard input."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from itertools import chain
from pathlib import Path

from nerx.base.errors import NerxError, Origin
from nerx.base.files import STANDARD_INPUT, Encodings, display_name, read_lines, suffix_of
from nerx.formats.corpora import RECORD_SUFFIXES, labelled_docs
from nerx.formats.records import OnError, read_records, stop
from nerx.graph.hooks import Reader
from nerx.graph.spec import GraphSpec
from nerx.text.document import Doc


@dataclass
class TextReader:
    spec: GraphSpec = field(default_factory=GraphSpec)
    readers: Mapping[str, Reader] = field(default_factory=dict)  # the plugin's own, by suffix
    encoding: str | None = None
    column: str = "text"
    lines: bool = False  # whether each line of a text file is a document
    on_error: OnError = stop  # for a bad record, or a bad file in a folder

    def read(self, paths: Iterable[Path]) -> Iterator[Doc]:
        for path in paths:
            if not path.is_dir():
                yield from self._file(path)
                continue
            for file in sorted(path.rglob("*")):
                if file.is_file() and not any(
                    p.startswith(".") for p in file.relative_to(path).parts
                ):
                    try:
                        yield from self._file(file)
                    except NerxError as error:
                        self.on_error(error)

    def _file(self, path: Path) -> Iterator[Doc]:
        encodings, suffix = Encodings(self.spec.encodings, self.encoding), suffix_of(path)
        if suffix in self.readers:
            return self.readers[suffix](path, encodings)
        if suffix in (".conll", ".conllu"):
            return labelled_docs(path, self.spec, encodings)
        lines, name = read_lines(path, encodings), display_name(path)
        first = next(lines, "")
        lines = chain([first], lines)
        piped_records = path == STANDARD_INPUT and re.match(
            rf'\{{.*"{re.escape(self.column)}"\s*:', first
        )
        if suffix in RECORD_SUFFIXES or piped_records:
            return read_records(lines, name, self.column, self.on_error)
        if not first:
            return iter(())
        if self.lines:
            origins = (Origin(name, number) for number in range(1, 2**63))
            return (
                Doc(line.rstrip("\r\n"), id=str(o), origin=o)
                for line, o in zip(lines, origins, strict=False)
            )
        return iter([Doc("".join(lines), id=name, origin=Origin(name))])
