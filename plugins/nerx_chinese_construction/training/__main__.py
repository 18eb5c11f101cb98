from functools import partial
from pathlib import Path

import nerx
from nerx import shipping
from nerx_chinese_construction.training.corpora import PLUGIN, corpus_path, reports


def rebuild(profile: str, data: Path) -> None:
    accurate = profile == "accurate"
    recipe = shipping.transformer_of(PLUGIN) if accurate else nerx.recipe(PLUGIN, profile)
    shipping.rebuild(recipe, {corpus_path(data).name: reports(data)})


if __name__ == "__main__":
    shipping.run({p: partial(rebuild, p) for p in ("default", "words", "paper", "accurate")})
