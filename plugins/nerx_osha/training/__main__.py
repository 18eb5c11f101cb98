import tempfile
from itertools import chain
from pathlib import Path

import nerx
from nerx import shipping
from nerx.plugin import Language
from nerx_osha.training import MODELS, words
from nerx_osha.training.corpora import general_chains, labelled, split, taught
from nerx_osha.training.glossary import write_glossary


def default(data: Path) -> None:
    """The rankers learn only from the passages with chains, and the CRF from more."""
    recipe, chained = nerx.recipe("osha"), labelled(data)
    corpora = chained | taught(data, chained)
    shipping.rebuild(nerx.recipe("osha", "entities"), corpora)
    tagger = recipe.train(list(chain(*chained.values())), reuse=[MODELS / "default" / "crf"])
    shipping.store(tagger, corpora)
    write_glossary(data, nerx.load("osha", "entities"), tagger.setup.find(Language)[0])
    shipping.store(recipe.load(), corpora, split(data, "dev"))  # now with the new glossary


def accurate(data: Path) -> None:
    shipping.rebuild(shipping.transformer_of("osha"), labelled(data), split(data, "dev"))


def paper(data: Path) -> None:
    recipe = nerx.recipe("osha", "paper")
    with tempfile.TemporaryDirectory() as scratch:
        words.write_text_vectors(data, vectors := Path(scratch, "vectors.txt"))
        recipe.spec.set("vectors", file=str(vectors))
        shipping.rebuild(recipe, labelled(data), split(data, "dev"), general_chains(data))


if __name__ == "__main__":
    shipping.run({"words": words.build, "accurate": accurate, "default": default, "paper": paper})
