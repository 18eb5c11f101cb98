"""Accuracy of the OSHA plugin: on the corpus, on sections outside it, and over folds by section."""

from timing import data_folder, print_table

import nerx
from nerx.evaluation.chains import identifiers_of
from nerx.evaluation.folds import assign_folds, cross_predict
from nerx.evaluation.scores import MACRO_MENTIONS
from nerx_osha.training.passages import read_passages

FOLDS = 5
HEADER = (
    "Text",
    "Mentions",
    "Micro F1",
    "Macro F1",
    "B-cubed",
    "Identifiers",
    "Overall",
    "Unresolved",
)


def row(name, gold, predicted):
    result = nerx.evaluate(gold, predicted)
    links = result.links
    figures = (
        *(result.f1, result.exact.macro(MACRO_MENTIONS), links.chains.f1, links.identifiers.recall),
        *(links.resolved.macro(MACRO_MENTIONS), links.unresolved.macro(MACRO_MENTIONS)),
    )
    return name, result.exact.micro.gold, *(f"{figure:.1f}" for figure in figures)


def pronoun_rows(gold, predicted, language):
    """A pronoun is right if the nearest noun phrase in its chain is one that it stands for."""
    outcomes = {"one thing": [], "several things": []}
    for truth, guess in zip(gold, predicted, strict=True):
        things = {(span.start, span.end): identifiers_of(span) for span in truth.spans}
        spans = [span for span in guess.spans if span.label not in language.unchained]
        nouns = [span for span in spans if not language.name_of(span.text).pronoun]

        def meaning(spans, things=things):
            return frozenset().union(*(things.get((s.start, s.end)) or {None} for s in spans))

        for pronoun in spans:
            if language.name_of(pronoun.text).pronoun and (
                wanted := things.get((pronoun.start, pronoun.end))
            ):
                by_distance = sorted(nouns, key=lambda noun: abs(noun.start - pronoun.start))
                chosen = [
                    next(n for n in by_distance if n.identifier == i)
                    for i in identifiers_of(pronoun)
                ]
                nearest = [noun for noun in by_distance if noun.start < pronoun.start][:1]
                kind = "one thing" if len(wanted) == 1 else "several things"
                outcomes[kind].append((meaning(chosen) == wanted, meaning(nearest) == wanted))
    outcomes["all"] = [outcome for some in outcomes.values() for outcome in some]
    for kind, some in outcomes.items():
        yield (
            kind,
            len(some),
            *(f"{100 * sum(right) / len(some):.1f}" for right in zip(*some, strict=True)),
        )


def main():
    data = data_folder(__doc__)
    train, dev, test = (
        nerx.read_corpus(data / f"osha/ner/{n}.jsonl") for n in ("train", "dev", "test")
    )
    added, outside = read_passages(data, "train"), read_passages(data, "outside")
    tagger = nerx.load("osha")
    held_out = {"dev": dev, "test": test, "outside": outside}
    rows = [row(name, docs, tagger.pipe(docs)) for name, docs in held_out.items()]
    labels = nerx.evaluate(test, tagger.pipe(test)).exact
    print_table(
        ("Test", *sorted(labels)),
        [
            ("F1", *(f"{labels[k].f1:.0f}" for k in sorted(labels))),
            ("Mentions", *(labels[k].gold for k in sorted(labels))),
        ],
    )
    print_table(HEADER, rows)

    docs, count = train + dev + added, len(train + dev)
    predicted = cross_predict(
        nerx.recipe("osha"), docs, assign_folds(docs, FOLDS, "interleaved", "section")
    )
    print_table(
        HEADER,
        [
            row("folds: train and dev", docs[:count], predicted[:count]),
            row("folds: added passages", added, predicted[count:]),
        ],
    )
    header = ("Pronoun for", "Pronouns", "Right", "Nearest earlier mention")
    for part in (slice(count), slice(count, None)):
        print_table(header, pronoun_rows(docs[part], predicted[part], tagger.part("language")))


if __name__ == "__main__":
    main()
