"""The Chinese construction plugin's accuracy, with counterparts of the paper's tables."""

import csv
from collections import defaultdict
from dataclasses import replace
from itertools import accumulate, pairwise
from pathlib import Path
from statistics import fmean

from timing import data_and_choices, print_table

import nerx
from nerx.evaluation.agreement import agreement
from nerx.evaluation.experiments import Experiment
from nerx.evaluation.folds import assign_folds, cross_predict
from nerx.evaluation.scores import Scores
from nerx.models.heaviest import heaviest
from nerx.reports.corpus_tools import trials_report, weights_report
from nerx.reports.terminal import show
from nerx_chinese_construction.training.corpora import PLUGIN, reports

FOLDS = 5
PAPER_GROUPS = {"WF": ["kernel", "modifier", "*_indicator"], "CF": ["*_suffix"], "POSF": ["pos"]}


def raw_docs(data):
    return [replace(doc, words=None) for doc in reports(data)]


def each_fold(recipe, docs, order):
    """The tagger trained without each fold, and that fold's documents."""
    folds = assign_folds(docs, FOLDS, order)
    for fold in range(FOLDS):
        tagger = recipe.train([doc for doc, own in zip(docs, folds, strict=True) if own != fold])
        yield tagger, [doc for doc, own in zip(docs, folds, strict=True) if own == fold]


def on_given_words(profile):
    """The corpus's own words leave the segmenters idle, so none needs to be trained."""
    recipe = nerx.recipe(PLUGIN, profile)
    recipe.spec.set("learned", use=f"{PLUGIN}.jieba")
    return recipe


def second_person(data):
    result = agreement(reports(data), reports(data, "-CAI"))
    print("Table 7: the two published label files")
    print_table(["Kappa", "Span F1"], [[f"{result.kappa:.3f}", f"{result.spans.micro.f1:.1f}"]])


def from_raw_text(data):
    """Also weighs the annotation rule, which changes only the decoding."""
    docs, rows = raw_docs(data), []
    for order in ("interleaved", "contiguous"):
        gold, found, by_fold = [], defaultdict(list), []
        for tagger, held_out in each_fold(nerx.recipe(PLUGIN), docs, order):
            texts, rule = [doc.text for doc in held_out], tagger.part("split-after-location")
            gold += held_out
            by_fold.append(f"{nerx.evaluate(held_out, tagger.pipe(texts)).f1:.1f}")
            for penalty in (rule.penalty, 0, None):
                rule.penalty = penalty
                found[penalty] += tagger.pipe(texts)
        shipped, *others = (f"{nerx.evaluate(gold, tagged).f1:.1f}" for tagged in found.values())
        rows.append([order, shipped, ", ".join(by_fold), *others])
    print("Profile default from raw text: exact-span F1")
    print_table(["Folds", "Pooled", "Each fold", "Rule off", "Rule hard"], rows)


def segmentation(data):
    """Table 4, and what profile paper makes of raw text."""
    words, marks = Scores(), defaultdict(list)
    gold, tagged = [], []
    for tagger, held_out in each_fold(nerx.recipe(PLUGIN, "paper"), reports(data), "random"):
        texts = [doc.text for doc in held_out]
        gold += held_out
        tagged += (ensemble := list(tagger.pipe(texts)))
        cuts = {name: tagger.part(name).cut(texts) for name in ("jieba", "thulac", "learned")}
        cuts["ensemble"] = [[token.text for token in doc.tokens] for doc in ensemble]
        for name, sentences in cuts.items():
            for doc, sentence in zip(held_out, sentences, strict=True):
                right = [*doc.words.starts, len(doc.text)]
                given = [0, *accumulate(map(len, sentence))]
                words.add(*({(word, name) for word in pairwise(side)} for side in (right, given)))
                marks[name] += ((i in right) == (i in given) for i in range(len(doc.text)))
    print("Table 4: agreement with the corpus's word breaks, on random folds")
    rows = [[name, f"{100 * fmean(marks[name]):.1f}", f"{words[name].f1:.1f}"] for name in marks]
    print_table(["Segmenter", "F/E accuracy", "Word F1"], rows)
    _print_word_tags({"paper, from raw text": nerx.evaluate(gold, tagged)})


def word_tags(data):
    docs = reports(data)
    folds = assign_folds(docs, FOLDS, "random")
    recipes = {name: on_given_words(name) for name in ("paper", "words")}
    print("Table 10: precision / recall / F1 of each tag, on the corpus's words and random folds")
    _print_word_tags(
        {name: nerx.evaluate(docs, cross_predict(r, docs, folds)) for name, r in recipes.items()}
    )


def _print_word_tags(results):
    rows = []
    for name, result in results.items():
        tags = (" / ".join(_rates(result.word_tags[tag])) for tag in "BIO")
        rows.append([name, *tags, f"{result.word_tags.macro():.1f}", f"{result.f1:.1f}"])
    print_table(["Profile", "B", "I", "O", "Mean F1", "Span F1"], rows)


def _rates(score):
    return [f"{rate:.1f}" for rate in (score.precision, score.recall, score.f1)]


def paper_analyses(data):
    recipe, docs = on_given_words("paper"), reports(data)
    experiment = Experiment(recipe, docs, assign_folds(docs, FOLDS, "random"))
    show([trials_report(experiment.ablation(PAPER_GROUPS, combine=True), "Table 12", True), ""])
    weights = heaviest(recipe.train(docs).part("crf").weights, 6)
    show([weights_report("profile paper: Table 13", weights), ""])
    show([trials_report(experiment.learning_curve(), "Figure 4", True), ""])


def site_types(data):
    """Each sentence is tagged by a model that was trained without its contiguous fold."""
    with Path(__file__).with_name("chinese_site_labels.tsv").open(encoding="utf-8") as file:
        rows = list(csv.DictReader((line for line in file if line[0] != "#"), delimiter="\t"))
    docs, entries = raw_docs(data), nerx.load(PLUGIN, "site").setup.entries
    equipment = {entry.identifier for entry in entries if entry.label == "EQUIPMENT"} - {None}
    tagged = cross_predict(nerx.recipe(PLUGIN, "site"), docs, assign_folds(docs, FOLDS))
    scores = Scores()
    for row in rows:
        spans = (span.split("-") for span in row["spans"].split())
        gold = {((int(start), int(end)), label) for start, end, label in spans}
        scores.add(gold, set(_site_mentions(tagged[int(row["sentence"])], equipment)))
    print(f"Profile site on {len(rows)} model-labelled sentences: exact spans")
    print_table(
        ["Label", "Labelled", "Found", "Precision", "Recall", "F1"],
        [
            [label, score.gold, score.predicted, *_rates(score)]
            for label, score in [*sorted(scores.items()), ("all", scores.micro)]
        ],
    )


def _site_mentions(doc, equipment):
    """Inside a part, materials and equipment are elements."""
    for span in doc.spans:
        if span.label != "PART":
            yield (span.start, span.end), span.label
        for element in span.fields.get("elements", ()):
            if element["type"] == "material" or element.get("identifier") in equipment:
                label = "MATERIAL" if element["type"] == "material" else "EQUIPMENT"
                yield (element["start"], element["end"]), label


PARTS = {
    "agreement": second_person,
    "raw": from_raw_text,
    "segmentation": segmentation,
    "tags": word_tags,
    "analyses": paper_analyses,
    "site": site_types,
}

if __name__ == "__main__":
    data, names = data_and_choices(__doc__, PARTS)
    for name in names:
        PARTS[name](data)
