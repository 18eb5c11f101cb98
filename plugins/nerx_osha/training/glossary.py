"""The glossary: candidate identifiers, as the tagger extracts them from the definitions."""

from importlib.resources import files
from pathlib import Path

import nerx
from nerx.plugin import Encodings, Language, extract_terms, read_text

# The sections on scope and definitions: the paper's eight, and those of the other subparts.
_PART_1926 = (20, 107, 450, 500, 750, 751, 1050, 1400, 32, 155, 449, 650, 700, 914, 968, 1202, 1401)
SOURCES = (*(f"1926.{section}" for section in _PART_1926), "1910.21", "1910.140")
_HEADER = """\
# Extracted from the sections on scope and definitions by `python -m nerx_osha.training`.
# A priority of -1 marks a phrase that is used there but not defined. A synonym has its term's id.
term\tlabel\tid\tpriority
"""


def write_glossary(data: Path, tagger: nerx.Tagger, language: Language) -> None:
    texts = [read_text(data / "osha" / "text" / f"{name}.txt", Encodings()) for name in SOURCES]
    terms = extract_terms(((doc.text, doc.spans) for doc in tagger.pipe(texts)), language)
    rows = (f"{t.text}\t{t.label}\t{t.identifier or ''}\t{t.defined - 1}\n" for t in terms)
    Path(str(files("nerx_osha.gazetteers") / "glossary.tsv")).write_text(
        _HEADER + "".join(rows), "utf-8"
    )
