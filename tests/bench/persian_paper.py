"""The Persian parsers' scores, and profile paper's ablation by feature group on predicted trees."""

import argparse
import gc
import tempfile
from dataclasses import replace
from pathlib import Path

import numpy as np
from timing import print_table

import nerx
from nerx.evaluation.folds import assign_folds, cross_predict
from nerx.evaluation.gain import rank_templates
from nerx.features.templates import parse_templates
from nerx.graph.tagger import Tagger
from nerx.syntax.nodes import COLUMNS
from nerx.syntax.parser import Parser
from nerx.syntax.treebank import attachment_scores
from nerx.text.document import Words
from nerx_persian.paper import SHIPPED_PARSER
from nerx_persian.training import treebanks

FOLDS = 10
SELECTED = 40
GROUPS = {
    "lemma, number, POS, position": ("lemma", "number", "pos"),
    "gazetteer": "list_",
    "affix": "affix_",
    "hybrid": "hybrid_",
    "dependency": "dep_",
}
ALL, NO_TREES = "All features", "Without dependency"


def parser_scores(folder, treebank):
    gold = treebanks.read_harmonised(treebank)
    parser = Parser("fa", folder)
    parsed = parser.parse([[word.form for word in tree] for tree in gold])
    return attachment_scores(parser.spelling.of_trees(gold), parser.spelling.of_trees(parsed))


def with_predicted_trees(path, parser):
    """The corpus, parsed once from its raw text, as if it had come with these trees."""
    recipe = nerx.recipe("persian", "paper")
    recipe.spec.set("syntax", folder=str(parser))
    docs, tagger = nerx.read_corpus(path, recipe.spec), Tagger(recipe.assemble())
    tagger.part("syntax").prepare(tagger.setup)
    for first in range(0, len(docs), 500):
        some = docs[first : first + 500]
        batch = tagger.analyse([doc.text for doc in some], "heads")
        for position, doc in enumerate(some):
            tokens, shift = batch.piece(position).tokens, batch.offsets[position]
            columns = {n: [v or "_" for v in batch.columns[n].values(tokens)] for n in COLUMNS}
            heads = np.maximum(batch.layers["heads"][tokens] - tokens.start + 1, 0)
            starts, ends = (edges[tokens] - shift for edges in (batch.starts, batch.ends))
            columns["head"] = list(map(str, heads))
            yield replace(doc, words=Words(starts.tolist(), ends.tolist(), columns))


def on_given_trees(templates=None):
    recipe = nerx.recipe("persian", "paper")
    recipe.spec.set("syntax", use="trees")
    if templates:
        recipe.spec.set("crf", templates=templates)
    return recipe


def variants(ranked):
    written = on_given_trees().spec.nodes["crf"]["templates"]
    templates = [str(template) for template in parse_templates(written) if template]
    yield ALL, templates
    for name, start in GROUPS.items():
        yield f"Without {name}", [t for t in templates if not t.startswith(start)]
    yield f"The {SELECTED} of {len(templates)} with most gain", ranked[:SELECTED]
    yield "All, plus each token's relation and head word", [*templates, "deprel", "head:norm"]


def interval(gold, first, second):
    """The 95% interval of the first's lead in F1, by a paired bootstrap over sentences."""
    counts = np.array(
        [
            [(s.correct, s.predicted + s.gold) for s in scores]
            for scores in (
                [nerx.evaluate([a], [b]).exact.micro for a, b in zip(gold, found, strict=True)]
                for found in (first, second)
            )
        ]
    )
    samples = np.random.default_rng(0).integers(len(gold), size=(1000, len(gold)))
    sums = np.array([counts[:, sample].sum(1) for sample in samples])
    f1 = 200 * sums[..., 0] / sums[..., 1]
    return np.percentile(f1[:, 0] - f1[:, 1], [2.5, 97.5])


def ablation(title, gold, predict, ranked):
    print(title, flush=True)
    found, rows = {}, []
    for name, templates in variants(ranked):
        found[name] = predict(on_given_trees(templates))
        result = nerx.evaluate(gold, found[name])
        exact = result.exact.micro
        figures = exact.precision, exact.recall, exact.f1, result.first_token.micro.f1
        rows.append([name, *(f"{figure:.1f}" for figure in figures)])
    print_table(["Features", "Precision", "Recall", "F1", "First-token F1"], rows)
    low, high = interval(gold, found[ALL], found[NO_TREES])
    print(f"Dependency features add {low:+.1f} to {high:+.1f} F1 (95% interval).\n", flush=True)


def main(data, seraji_parser):
    if not (seraji_parser / "depparse.pt").exists():
        treebanks.train(data, seraji_parser, seraji_only=True)
    scores = {
        "Shipped, on PerDT's test": parser_scores(SHIPPED_PARSER, data / "perdt/test.conllu"),
        "Shipped, on Seraji's test": parser_scores(SHIPPED_PARSER, data / "seraji/test.conllu.gz"),
        "Seraji only, on PerDT's test": parser_scores(seraji_parser, data / "perdt/test.conllu"),
    }
    measures = next(iter(scores.values()))
    print_table(["Parser", *measures], [[name, *row.values()] for name, row in scores.items()])

    train, test = (
        list(with_predicted_trees(data / f"arman-fold1/{split}.conll", SHIPPED_PARSER))
        for split in ("train", "test")
    )
    gains = rank_templates(on_given_trees(), train)["crf"]
    print("Information gain on Arman's training part: the best template of each group")
    rows = [[n, g.template, f"{g.gain:.3f}", f"{g.chance:.3f}"] for n, g in enumerate(gains, 1)]
    best = [next(r for r in rows if r[1].startswith(start)) for start in ("norm", *GROUPS.values())]
    print_table(["Rank", "Template", "Gain", "By chance"], sorted(best))
    ranked = [row.template for row in gains]
    ablation("Arman, fold 1", test, lambda recipe: list(recipe.train(train).pipe(test)), ranked)

    perdt = [
        doc
        for split in ("dev", "test")
        for doc in with_predicted_trees(data / f"perdt/{split}.conll", seraji_parser)
    ]
    folds = assign_folds(perdt, FOLDS, "random")
    ablation("PerDT, ten folds", perdt, lambda recipe: cross_predict(recipe, perdt, folds), ranked)


if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("data", type=Path, help="the folder with the corpora")
    options.add_argument(
        "--seraji-parser", type=Path, help="where to keep that parser; it is trained if absent"
    )
    arguments = options.parse_args()
    gc.set_threshold(100_000, 10, 100)  # as the command line does
    with tempfile.TemporaryDirectory() as temporary:
        main(arguments.data / "persian", arguments.seraji_parser or Path(temporary))
