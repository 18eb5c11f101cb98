"""Table 11 of Zhang et al. (2023): their CRF against two networks, on the corpus's own words."""

from timing import data_and_choices, print_table

import nerx
from nerx.evaluation.folds import assign_folds, cross_predict
from nerx_chinese_construction.training.corpora import PLUGIN, reports

FOLDS = 5


def on_words(**backend):
    """A graph with nothing but the corpus's words and this backend."""
    recipe = nerx.recipe("nerx")
    recipe.spec.set("tokens", given_words=True)
    recipe.spec.set("words", use=f"{PLUGIN}.normaliser")
    recipe.spec.set("model", **backend)
    return recipe


def paper_crf():
    recipe = nerx.recipe(PLUGIN, "paper")
    recipe.spec.set("tokens", segmenters=["jieba"])  # the corpus's words leave the others idle
    return recipe


MODELS = {
    "crf": paper_crf,
    # The paper's rate and epochs, and as many tokens as its batches of 20 sentences have.
    "bilstm": lambda: on_words(
        use="bilstm", crf=True, learning_rate=0.01, epochs=30, step_tokens=400
    ),
    "transformer": lambda: on_words(
        use="transformer", layers=9, frozen=2, epochs=4, step_subwords=250
    ),
}


def row(name, recipe, docs):
    result = nerx.evaluate(docs, cross_predict(recipe, docs, assign_folds(docs, FOLDS, "random")))
    figures = (*(result.word_tags[tag].f1 for tag in "BIO"), result.word_tags.macro(), result.f1)
    return name, *(f"{figure:.1f}" for figure in figures)


if __name__ == "__main__":
    data, names = data_and_choices(__doc__, MODELS)
    docs = reports(data)
    rows = (row(name, MODELS[name](), docs) for name in names)
    print_table(("Model", "B", "I", "O", "Mean F1", "Span F1"), rows)
