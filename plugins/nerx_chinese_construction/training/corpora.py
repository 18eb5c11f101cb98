"""The paper's corpus, and unlabelled clauses of building codes."""

from pathlib import Path

import nerx
from nerx.plugin import Doc

PLUGIN = "chinese-construction"


def corpus_path(data: Path, suffix: str = "") -> Path:
    return data / "chinese" / "construction" / f"Construction-NER-corpus{suffix}.csv"


def reports(data: Path, suffix: str = "") -> list[Doc]:
    """With the suffix -CAI, they have the second person's labels."""
    return nerx.read_corpus(corpus_path(data, suffix), nerx.recipe(PLUGIN).spec)


def clauses(data: Path) -> list[str]:
    return [doc.text for doc in nerx.read_corpus(data / "chinese" / "building_codes.jsonl")]
