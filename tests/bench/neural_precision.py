"""What int8 costs the profiles `accurate`, in exact-span F1 on dev data."""

from timing import data_and_choices, print_table

import nerx
from nerx_khmer.training import corpora as khmer
from nerx_osha.training import corpora as osha
from nerx_persian.training import corpora as persian

PRECISIONS = ("float32", "int8")
DEV = {
    "persian": lambda data: persian.news(data)[1],
    "khmer": lambda data: khmer.split(data, "dev"),
    "osha": lambda data: osha.split(data, "dev"),
}


def row(plugin, docs):
    recipe, scores = nerx.recipe(plugin, "accurate"), []
    for precision in PRECISIONS:
        recipe.spec.set("transformer", precision=precision)
        scores.append(nerx.evaluate(docs, recipe.load().pipe(doc.text for doc in docs)).f1)
    return plugin, sum(len(doc.spans) for doc in docs), *(f"{f1:.2f}" for f1 in scores)


if __name__ == "__main__":
    folder, plugins = data_and_choices(__doc__, DEV)
    print_table(("Plugin", "Mentions", *PRECISIONS), (row(p, DEV[p](folder)) for p in plugins))
