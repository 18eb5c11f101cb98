"""Between spans and tags such as B-LOC."""

from collections.abc import Iterable, Sequence
from typing import Literal

Scheme = Literal["bio", "bioes"]
OUTSIDE = "O"
TokenSpan = tuple[int, int, str]  # first token, end token, label


def tags_from_spans(spans: Iterable[TokenSpan], count: int, scheme: Scheme = "bio") -> list[str]:
    tags = [OUTSIDE] * count
    for first, end, label in spans:
        tags[first:end] = [f"B-{label}", *[f"I-{label}"] * (end - first - 1)]
        if scheme == "bioes":
            tags[end - 1] = f"{'S' if end - first == 1 else 'E'}-{label}"
    return tags


def spans_from_tags(tags: Sequence[str]) -> list[TokenSpan]:
    """Reads BIO, BIOES and IOB1 alike: a tag that cannot continue a span starts one."""
    spans: list[TokenSpan] = []
    open_label = None
    for token, tag in enumerate(tags):
        place, _, label = tag.partition("-")
        if place in ("I", "E") and label == open_label:
            spans[-1] = (spans[-1][0], token + 1, label)
        elif tag != OUTSIDE:
            spans.append((token, token + 1, label))
        open_label = label if place in ("B", "I") else None
    return spans
