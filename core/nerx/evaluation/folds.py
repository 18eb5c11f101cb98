"""Cross-validation."""

import random
from collections.abc import Sequence
from typing import Literal

from nerx.base.errors import NerxError
from nerx.graph.loading import Recipe
from nerx.text.document import Doc
from nerx.text.nodes import Progress

FoldOrder = Literal["contiguous", "interleaved", "random"]


def assign_folds(
    docs: Sequence[Doc],
    count: int,
    order: FoldOrder = "contiguous",
    group: str | None = None,
    seed: int = 0,
) -> list[int]:
    """Each document's fold. Documents with the same value of the field `group` stay together."""
    for doc in docs if group else ():
        if group not in doc.fields:
            raise NerxError(f"there is no field '{group}' to group by. Name another.", doc.origin)
    keys = [str(doc.fields[group]) if group else str(number) for number, doc in enumerate(docs)]
    units = list(dict.fromkeys(keys))
    if not 2 <= count <= len(units):
        raise NerxError(
            f"{count} folds cannot be made of {len(units)} parts. Ask for 2 to {len(units)}."
        )
    if order == "random":
        random.Random(seed).shuffle(units)
    folds = {
        u: i * count // len(units) if order == "contiguous" else i % count
        for i, u in enumerate(units)
    }
    return [folds[key] for key in keys]


def cross_predict(
    recipe: Recipe, docs: Sequence[Doc], folds: Sequence[int], progress: Progress = lambda *_: None
) -> list[Doc]:
    """Each document as tagged by a model trained on the other folds."""
    predicted: dict[int, Doc] = {}
    names = sorted(set(folds))
    for done, fold in enumerate(names):
        progress("Folds", done, len(names))
        held_out = [number for number, own in enumerate(folds) if own == fold]
        tagger = recipe.train(
            [d for d, own in zip(docs, folds, strict=True) if own != fold], (), progress
        )
        predicted.update(zip(held_out, tagger.pipe(docs[i] for i in held_out), strict=True))
    return [predicted[number] for number in range(len(docs))]
