"""The labelled sentences, and the unlabelled news."""

from pathlib import Path

import msgspec

import nerx
from nerx.plugin import Doc, Encodings, read_lines


def split(data: Path, name: str) -> list[Doc]:
    return nerx.read_corpus(data / "khmer" / "ner" / f"{name}.jsonl")


def labelled(data: Path) -> dict[str, list[Doc]]:
    return {"khmer/ner/train.jsonl": split(data, "train")}


def news(data: Path) -> dict[str, str]:
    """Each article by its name in the corpus. The dev and test articles are not among them."""
    lines = read_lines(data / "khmer" / "raw" / "news.jsonl", Encodings())
    return {f"news.{article['id']}": article["text"] for article in map(msgspec.json.decode, lines)}
