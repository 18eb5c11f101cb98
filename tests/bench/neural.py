"""Profile accurate, and what its transformer teaches the default model. Exact spans, raw text."""

from itertools import chain

from timing import data_and_choices, print_table

import nerx
from nerx.evaluation.folds import assign_folds
from nerx.evaluation.scores import MACRO_MENTIONS
from nerx.graph.distillation import teach
from nerx_chinese_construction.training import corpora as chinese
from nerx_khmer.training import corpora as khmer
from nerx_osha.training import corpora as osha
from nerx_persian.training import corpora as persian


def scored(tagger, docs, labels=None):
    return nerx.evaluate(docs, tagger.pipe(doc.text for doc in docs), labels)


def shipped(plugin, labelled, test, labels=None):
    untaught = nerx.recipe(plugin).train(list(chain(*labelled.values())))
    taggers = untaught, nerx.load(plugin), nerx.load(plugin, "accurate")
    return [scored(tagger, test, labels) for tagger in taggers]


def persian_row(data):
    test = persian.read(data, *persian.NEWS_TEST)
    return [s.f1 for s in shipped("persian", persian.labelled(data), test, persian.NAMES)]


def khmer_row(data):
    return [s.f1 for s in shipped("khmer", khmer.labelled(data), khmer.split(data, "test"))]


def osha_row(data):
    scores = shipped("osha", osha.labelled(data), osha.split(data, "test"))
    return [score.exact.macro(MACRO_MENTIONS) for score in scores]


def trained_anew(plugin, train, test, unlabelled, **settings):
    """The test texts as each of the three models tags them."""
    recipe = nerx.recipe(plugin, "accurate")
    recipe.spec.set("transformer", **settings)
    accurate = recipe.train(train)
    lessons = teach(accurate, unlabelled, train + test)
    defaults = (nerx.recipe(plugin).train(docs) for docs in (train, train + lessons))
    return [list(tagger.pipe(doc.text for doc in test)) for tagger in (*defaults, accurate)]


def arman_row(data):
    train, test = (persian.read(data, f"arman-fold1/{name}") for name in ("train", "test"))
    news = [doc.text for doc in persian.read(data, "nsurl2019/train_600k")]
    tagged = trained_anew(
        "persian", train, test, persian.unlabelled(data) + news, layers=12, epochs=5
    )
    return [nerx.evaluate(test, docs).f1 for docs in tagged]


def chinese_row(data):
    docs, tagged = chinese.reports(data), ([], [], [])
    folds = assign_folds(docs, 5)
    for fold in range(5):
        train, test = (
            [d for d, f in zip(docs, folds, strict=True) if (f == fold) == held]
            for held in (False, True)
        )
        results = trained_anew(chinese.PLUGIN, train, test, chinese.clauses(data))
        for so_far, result in zip(tagged, results, strict=True):
            so_far += result
    return [nerx.evaluate(docs, result).f1 for result in tagged]


ROWS = {
    "persian": persian_row,
    "khmer": khmer_row,
    "osha": osha_row,
    "chinese": chinese_row,
    "arman": arman_row,
}

if __name__ == "__main__":
    folder, names = data_and_choices(__doc__, ROWS)
    rows = ((name, *(f"{f1:.1f}" for f1 in ROWS[name](folder))) for name in names)
    print_table(("Task", "CRF without a teacher", "CRF, distilled", "accurate"), rows)
