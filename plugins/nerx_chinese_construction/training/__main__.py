from functools import partial
from pathlib import Path

import nerx
from nerx import shipping

PLUGIN = "chinese-construction"
CORPUS = "Construction-NER-corpus.csv"


def rebuild(profile: str, data: Path) -> None:
    accurate = profile == "accurate"
    recipe = shipping.transformer_of(PLUGIN) if accurate else nerx.recipe(PLUGIN, profile)
    docs = nerx.read_corpus(data / "chinese" / "construction" / CORPUS, recipe.spec)
    shipping.rebuild(recipe, {CORPUS: docs})


if __name__ == "__main__":
    shipping.run({p: partial(rebuild, p) for p in ("default", "words", "paper", "accurate")})
