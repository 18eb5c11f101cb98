"""Counterparts of the tables and figures of Wang and El-Gohary, and the cost of profile paper."""

import tempfile
from itertools import chain
from pathlib import Path
from statistics import fmean

from timing import data_and_choices, print_table, process, seconds

import nerx
from nerx.evaluation.scores import MACRO_MENTIONS
from nerx_osha.training import MODELS
from nerx_osha.training.corpora import general_chains, labelled, split

RATES = ("precision", "recall", "f1")
NO_FEATURES = {"vectors": None, "case_size": 0, "character_size": 0}


def rates(score):
    return [getattr(score, rate) for rate in RATES]


def macro(scores):
    """Over the classes with enough mentions, as everywhere in nerx."""
    kept = (rates(score) for score in scores.values() if score.gold >= MACRO_MENTIONS)
    return list(map(fmean, zip(*kept, strict=True)))


def cells(figures):
    return " / ".join(f"{figure:.1f}" for figure in figures)


def train(recipe, data, reuse=(), transfer=False):
    docs = list(chain(*labelled(data).values()))
    source = list(chain(*general_chains(data).values())) if transfer else ()
    return recipe.train(docs, split(data, "dev"), reuse=reuse, source=source)


def scored(tagger, data, name="test"):
    docs = split(data, name)
    return nerx.evaluate(docs, tagger.pipe(doc.text for doc in docs))


def table6(data):
    """The baseline is the host's general CRF, on the same tokens and training passages."""
    baseline, paper = nerx.recipe("nerx", "crf"), nerx.recipe("osha", "paper")
    baseline.spec.nodes |= {name: paper.spec.nodes[name] for name in ("tokens", "sentences")}
    taggers = train(baseline, data), entities_only(paper).load()
    both = [scored(tagger, data).exact for tagger in taggers]
    rows = [
        (label, score.gold, *(cells(rates(scores[label])) for scores in both))
        for label, score in sorted(both[0].items())
    ]
    rows.append(("Macro", "", *(cells(macro(scores)) for scores in both)))
    rows.append(("Micro", both[0].micro.gold, *(cells(rates(scores.micro)) for scores in both)))
    print_table(("Table 6", "Mentions", "CRF", "BiLSTM-CNN"), rows)


def table8(data):
    tagger = nerx.load("osha", "paper")
    result = scored(tagger, data)
    links = result.links
    rows = [
        ("Entities, macro", cells(macro(result.exact))),
        ("Chains, B-cubed", cells(rates(links.chains))),
        ("Identifiers right", cells([links.identifiers.recall])),
        ("Final gold standard, unresolved", cells(macro(links.unresolved))),
        ("Final gold standard, resolved", cells(macro(links.resolved))),
    ]
    print_table(("Table 8", "Test"), rows)


def entities_only(recipe):
    del recipe.spec.nodes["chains"], recipe.spec.nodes["identifiers"]
    return recipe


def compare(title, data, variants, figures):
    """Each variant is a tagger's maker. The first is the shipped model."""
    rows = []
    for name, make in variants.items():
        tagger = make()
        rows.append((name, *(cells(figures(scored(tagger, data, s))) for s in ("dev", "test"))))
    print_table((title, "Dev", "Test"), rows)


def changed(node, **settings):
    recipe = nerx.recipe("osha", "paper")
    recipe.spec.set(node, **settings)
    return recipe


def figure7(data):
    variants = {
        "With the features": entities_only(changed("bilstm")).load,
        "Without": lambda: train(entities_only(changed("bilstm", **NO_FEATURES)), data),
    }
    compare("Figure 7: macro average", data, variants, lambda result: macro(result.exact))


def figure9(data):
    def resolver(with_source=True, **settings):
        reuse = [MODELS / "paper" / "bilstm"]
        return lambda: train(changed("chains", **settings), data, reuse, with_source)

    variants = {
        "Two-stage": changed("chains").load,
        "Alternating": resolver(transfer="alternating"),
        "No transfer": resolver(with_source=False),
        "Alternating, without the features": resolver(transfer="alternating", **NO_FEATURES),
    }
    compare("Figure 9: B-cubed", data, variants, lambda result: rates(result.links.chains))


def length(data):
    """One section, repeated or cut to each length."""
    words = (data / "osha/text/1926.451.txt").read_text("utf-8").partition("\n")[2].split(" ")
    tagger, rows = nerx.load("osha", "paper"), []
    tagger(" ".join(words[:3000]))
    with tempfile.TemporaryDirectory() as scratch:
        for count in (2_500, 10_000, 40_000):
            text = " ".join(words[at % len(words)] for at in range(count))
            (path := Path(scratch, "section.txt")).write_text(text, "utf-8")
            cpu, _, peak = process(
                "-m", "nerx", "run", "--plugin", "osha", "--profile", "paper", path
            )
            warm = seconds(lambda text=text: tagger(text), 2)
            rows.append((count, f"{warm:.2f}", f"{cpu:.1f}", f"{peak:.0f}"))
    print_table(("Words", "CPU seconds, loaded", "CPU seconds, nerx run", "Peak MB"), rows)


if __name__ == "__main__":
    parts = {part.__name__: part for part in (table6, table8, figure7, figure9, length)}
    folder, names = data_and_choices(__doc__, parts)
    for chosen in names:
        parts[chosen](folder)
