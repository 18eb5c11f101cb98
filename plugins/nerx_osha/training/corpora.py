"""What the shipped models learn from."""

from itertools import chain
from pathlib import Path

import nerx
from nerx import shipping
from nerx.plugin import Doc, Encodings, read_text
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


def taught(data: Path, corpora: dict[str, list[Doc]]) -> dict[str, list[Doc]]:
    """All sections, as the transformer and the rules label them. They have no chains."""
    paths = sorted((data / "osha" / "text").glob("*.txt"))
    known = [split(data, "dev"), split(data, "test"), read_passages(data, "outside")]
    lessons = shipping.taught(
        nerx.recipe("osha", "accurate").only("transformer", "rules"),
        [read_text(path, Encodings()) for path in paths],
        list(chain(*known, *corpora.values())),
    )
    return {"osha/text, labelled by the transformer": lessons}
