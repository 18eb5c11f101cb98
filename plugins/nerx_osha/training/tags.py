"""The part-of-speech tagger, trained on the English Web Treebank."""

from bisect import bisect_right
from pathlib import Path

import nerx
from nerx.plugin import Doc, Span
from nerx_osha.training import MODELS

TEMPLATES = [
    *("norm[-2..2]", "shape[-1..1]", "suffix:1", "suffix:2[-1..1]", "suffix:3[0..1]", "suffix:4"),
    *("prefix:3", "usage[-1..1]", "group", "space|space[1]", "norm[-1..0]|norm[0..1]"),
    *("norm[-1]|suffix:2", "suffix:2|norm[1]", "norm[-1]|usage", "usage|norm[1]"),
    *("shape[-1]|shape", "norm[-2]|norm[-1]", "usage|suffix:2|usage[1]"),
]
# Penn Treebank tags, less the distinctions that say nothing about a noun phrase's edges.
_MERGED = {
    "NN": "NN NNP",
    "NNS": "NNS NNPS",
    "JJ": "JJ JJS AFX",
    "RB": "RB RBR RBS",
    "DT": "DT PDT",
    "WDT": "WDT WP WP$ WRB",
    "VBN": "VBN VBD",
    "VB": "VB VBP",
    "IN": "IN RP",
    "PRP": "PRP EX",
    ".": ". : -LRB- -RRB-",
    **{
        tag: tag
        for tag in ("JJR", "VBG", "VBZ", "MD", "TO", "CC", "CD", "PRP$", "POS", "HYPH", ",")
    },
}
_TAGS = {penn: tag for tag, penns in _MERGED.items() for penn in penns.split()}


def build(data: Path) -> None:
    docs = nerx.read_corpus(data / "english" / "ud-ewt" / "en_ewt-ud-train.conllu.gz")
    recipe = nerx.recipe("osha", "entities")
    for node in ("tag", "governor", "crf", "citations", "values"):
        recipe.spec.nodes.pop(node, None)
    for doc, tokenised in zip(docs, recipe.load().pipe(docs), strict=True):
        doc.spans = _token_spans(doc, tokenised)
    recipe.spec.set(
        "crf", use="crf", scheme="bio", templates=TEMPLATES, c1=0.25, iterations=60, min_count=2
    )
    weights = recipe.train(docs).part("crf").weights  # type: ignore[attr-defined]
    weights.tags = [tag.removeprefix("B-") for tag in weights.tags]
    (MODELS / "tags").mkdir(exist_ok=True)
    weights.save(MODELS / "tags")


def _token_spans(doc: Doc, tokenised: Doc) -> list[Span]:
    """A span for each of the plugin's tokens, with the tag of the treebank's word around it."""
    assert doc.words
    starts, penn = doc.words.starts, doc.words.columns["xpos"]
    return [
        Span(token.start, token.end, _TAGS.get(penn[bisect_right(starts, token.start) - 1], "X"))
        for token in tokenised.tokens
    ]
