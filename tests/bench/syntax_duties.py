"""An English parser trained on UD EWT, and the rule for the subject of "shall" on its trees."""

import argparse
import gc
import tempfile
from pathlib import Path

from timing import print_table

import nerx
from nerx.plugin import Effort, read_treebank, train_parser
from nerx.syntax.parser import Parser
from nerx.syntax.treebank import attachment_scores, write_treebank

RULES = Path(__file__).parents[2] / "rules/osha/syntax/duties.yaml"
EFFORT = Effort(hidden_size=64, tagger_steps=600, parser_steps=800, least_count=4)
MODALS = {"shall", "will", "must", "should"}


def subjects(docs, **node):
    recipe = nerx.recipe("nerx", rules=[RULES])
    recipe.spec.set("syntax", **node)
    return list(recipe.load().pipe(docs))


def main(ewt, folder):
    if not (folder / "depparse.pt").exists():
        trees = read_treebank(ewt / "en_ewt-ud-train.conllu.gz")
        train_parser(folder, "en", trees[::3], effort=EFFORT)
    gold = read_treebank(ewt / "en_ewt-ud-test.conllu.gz")
    parsed = Parser("en", folder).parse([[word.form for word in tree] for tree in gold])
    scores = attachment_scores(gold, parsed)
    print_table(scores, [scores.values()])

    # Web text seldom says "shall", so it stands in for the modals that are built alike.
    for word in (word for tree in gold for word in tree):
        if word.relation == "aux" and word.form.lower() in MODALS:
            word.form = "shall"
    with tempfile.TemporaryDirectory() as temporary:
        trees = (tree for tree in gold if any(word.form == "shall" for word in tree))
        docs = nerx.read_corpus(write_treebank(trees, Path(temporary, "shall.conllu")))
    found = subjects(docs, use="stanza", language="en", folder=str(folder), given_trees=False)
    score = nerx.evaluate(subjects(docs, use="trees"), found).exact.micro
    print("The rule's spans on predicted trees, against those on the treebank's trees")
    print_table(score.record(), [score.record().values()])


if __name__ == "__main__":
    options = argparse.ArgumentParser(description=__doc__)
    options.add_argument("data", type=Path, help="the folder with the corpora")
    options.add_argument("parser", type=Path, help="the parser's folder; it is trained if absent")
    arguments = options.parse_args()
    gc.set_threshold(100_000, 10, 100)  # as the command line does
    main(arguments.data / "english/ud-ewt", arguments.parser)
