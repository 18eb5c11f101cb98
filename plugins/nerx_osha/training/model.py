"""The tagger, the mention rankers, and the terms that the tagger finds in the definitions."""

from importlib.resources import files
from pathlib import Path

import nerx
from nerx.plugin import Encodings, Language, extract_terms, read_text
from nerx_osha.training import MODELS
from nerx_osha.training.passages import read_passages

# The sections on scope and definitions: the paper's eight, and those of the other subparts.
SOURCES = (
    *(
        "1926.20",
        "1926.107",
        "1926.450",
        "1926.500",
        "1926.750",
        "1926.751",
        "1926.1050",
        "1926.1400",
    ),
    *(
        "1926.32",
        "1926.155",
        "1926.449",
        "1926.650",
        "1926.700",
        "1926.914",
        "1926.968",
        "1926.1202",
    ),
    *("1926.1401", "1910.21", "1910.140"),
)
_HEADER = """\
# Extracted from the sections on scope and definitions by `python -m nerx_osha.training`.
# Priority 1 marks a term that is defined there. A synonym has the id of its term.
term\tlabel\tid\tpriority
"""


def build(data: Path) -> None:
    corpora = {
        "osha/ner/train.jsonl": nerx.read_corpus(data / "osha" / "ner" / "train.jsonl"),
        "passages.tsv, train": read_passages(data, "train"),
    }
    docs = [doc for corpus in corpora.values() for doc in corpus]
    recipe = nerx.recipe("osha")
    nerx.save_model(
        recipe.train(docs),
        MODELS / "default",
        [
            {"file": name, "documents": len(corpus), "spans": sum(len(doc.spans) for doc in corpus)}
            for name, corpus in corpora.items()
        ],
    )
    write_glossary(data, recipe.load())


def write_glossary(data: Path, tagger: nerx.Tagger) -> None:
    texts = [read_text(data / "osha" / "text" / f"{name}.txt", Encodings()) for name in SOURCES]
    language = tagger.setup.find(Language)[0]
    terms = extract_terms(((doc.text, doc.spans) for doc in tagger.pipe(texts)), language)
    rows = (f"{t.text}\t{t.label}\t{t.identifier or ''}\t{int(t.defined)}\n" for t in terms)
    Path(str(files("nerx_osha.gazetteers") / "glossary.tsv")).write_text(
        _HEADER + "".join(rows), "utf-8"
    )
