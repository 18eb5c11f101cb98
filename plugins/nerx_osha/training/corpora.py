"""What the shipped models learn from."""

from pathlib import Path

import nerx
from nerx.plugin import Doc
from nerx_osha.training.passages import read_passages


def split(data: Path, name: str) -> list[Doc]:
    return nerx.read_corpus(data / "osha" / "ner" / f"{name}.jsonl")


def labelled(data: Path) -> dict[str, list[Doc]]:
    return {
        "osha/ner/train.jsonl": split(data, "train"),
        "passages.tsv, train": read_passages(data, "train"),
    }


def general_chains(data: Path) -> dict[str, list[Doc]]:
    names = (f"english/ontogum/{terms}/train.conll.gz" for terms in ("cc-by", "cc-by-sa"))
    return {name: nerx.read_corpus(data / name) for name in names}
