"""Profile accurate, and what its transformer teaches the default model. Exact spans, raw text."""

from functools import partial
from itertools import chain

from timing import data_and_choices, print_table

import nerx
from nerx.evaluation.folds import assign_folds, cross_predict
from nerx.evaluation.scores import MACRO_MENTIONS
from nerx.graph.distillation import teach
from nerx_khmer.training import corpora as khmer
from nerx_osha.training import corpora as osha
from nerx_persian.training import corpora as persian

NOT_TAUGHT = ""


def scored(tagger, docs, labels=None):
    return nerx.evaluate(docs, tagger.pipe(doc.text for doc in docs), labels)


def shipped(plugin, labelled, test, labels=None):
    untaught = nerx.recipe(plugin).train(list(chain(*labelled.values())))
    taggers = untaught, nerx.load(plugin), nerx.load(plugin, "accurate")
    return [scored(tagger, test, labels) for tagger in taggers]


def persian_row(data):
    test = [*chain(*(nerx.read_corpus(data / f"persian/nsurl2019/test_{p}.conll") for p in "ab"))]
    return [s.f1 for s in shipped("persian", persian.labelled(data), test, persian.NAMES)]


def khmer_row(data):
    return [s.f1 for s in shipped("khmer", khmer.labelled(data), khmer.split(data, "test"))]


def osha_row(data):
    scores = shipped("osha", osha.labelled(data), osha.split(data, "test"))
    return [score.exact.macro(MACRO_MENTIONS) for score in scores]


def arman_row(data):
    read = partial(nerx.read_corpus, spec=nerx.recipe("persian").spec)
    train, test = (read(data / f"persian/arman-fold1/{name}.conll") for name in ("train", "test"))
    recipe = nerx.recipe("persian", "accurate")
    recipe.spec.set("transformer", epochs=3)
    accurate = recipe.train(train)
    lessons = teach(accurate, persian.unlabelled(data), train + test)
    defaults = (nerx.recipe("persian").train(docs) for docs in (train, train + lessons))
    return [scored(tagger, test).f1 for tagger in (*defaults, accurate)]


def chinese_row(data):
    recipes = [nerx.recipe("chinese-construction", p) for p in ("default", "accurate")]
    path = data / "chinese/construction/Construction-NER-corpus.csv"
    docs = nerx.read_corpus(path, recipes[0].spec)
    folds = assign_folds(docs, 5)
    default, accurate = (nerx.evaluate(docs, cross_predict(r, docs, folds)).f1 for r in recipes)
    return default, NOT_TAUGHT, accurate


ROWS = {
    "persian": persian_row,
    "khmer": khmer_row,
    "osha": osha_row,
    "chinese": chinese_row,
    "arman": arman_row,
}

if __name__ == "__main__":
    folder, names = data_and_choices(__doc__, ROWS)
    rows = ((name, *(f1 and f"{f1:.1f}" for f1 in ROWS[name](folder))) for name in names)
    print_table(("Task", "CRF without a teacher", "CRF, distilled", "accurate"), rows)
