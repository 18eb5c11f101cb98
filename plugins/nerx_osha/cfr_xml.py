"""Reading the XML of the eCFR and of govinfo as text, with a line for each paragraph."""

import re
from collections.abc import Iterator
from pathlib import Path
from xml.etree import ElementTree

from nerx.plugin import Doc, Encodings, NerxError, Origin, read_text

_INLINE = {"E", "I", "B", "EM", "STRONG", "SU", "SUP", "SUB", "A", "AC", "SPAN", "PRTPAGE", "FTREF"}
# These go on where the last line ended: a section's title, a fraction, a table's cell.
_RUN_ON = {"SUBJECT", "RESERVED", "PSPACE", "FR", "ENT", "CHED", "TD", "TH", "LI", "BR"}
_SKIPPED = {"FDSYS", "CONTENTS", "TOC", "CFRTOC", "GPH", "EAR"}  # data about the file, and indexes
_BREAK = "\0"  # cannot occur in XML
# govinfo indents its inline tags, which puts line ends inside "(a)" and before full stops.
_INDENT = re.compile(r"(?<=[(\[“])\s*\n\s*|(?<!\s)\s*\n\s*(?=[)\]”,;:]|\.(?!\d))")


def read_xml(path: Path, encodings: Encodings) -> Iterator[Doc]:
    try:
        root = ElementTree.fromstring(read_text(path, encodings).lstrip())
    except ElementTree.ParseError as error:
        cause = f"this is not well-formed XML ({error}). Download the file again."
        raise NerxError(cause, Origin(path, error.position[0])) from None
    lines = (
        " ".join(_INDENT.sub("", line).split()) for line in "".join(_texts(root)).split(_BREAK)
    )
    yield Doc("".join(f"{line}\n" for line in lines if line), id=str(path), origin=Origin(path))


def _texts(root: ElementTree.Element) -> Iterator[str]:
    pending: list[ElementTree.Element | str] = [root]
    while pending:
        item = pending.pop()
        if isinstance(item, str):
            yield item
            continue
        tag = item.tag.rpartition("}")[2].upper()
        pending.append(item.tail or "")
        if tag not in _SKIPPED:
            yield "" if tag in _INLINE else " " if tag in _RUN_ON else _BREAK
            yield item.text or ""
            pending += reversed(item)
