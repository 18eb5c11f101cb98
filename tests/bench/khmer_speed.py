"""The Khmer default's speed on news, beside khmer-nltk's POS tagging, and as a command."""

import json
import logging

from timing import data_folder, print_table, process, seconds

import nerx

path = data_folder(__doc__) / "khmer" / "raw" / "news.jsonl"
texts = [json.loads(line)["text"] for line in path.read_bytes().splitlines()]
tagger = nerx.load("khmer")
tagger("លោក សុខ ដារ៉ា រស់នៅខេត្តកំពត។ " * 2000)  # compiles the kernels


def rate(work, texts):
    return sum(map(len, texts)) / seconds(lambda: sum(1 for _ in work(texts)))


def peer_rate():
    import khmernltk

    logging.getLogger("khmer-nltk").setLevel(logging.WARNING)
    khmernltk.pos_tag("សួស្តី")  # loads its models
    return rate(lambda texts: map(khmernltk.pos_tag, texts), texts[::10])


whole = "\n".join(texts)
rates = {
    "Articles, first run": rate(tagger.pipe, texts),
    "Articles, second run": rate(tagger.pipe, texts),
    "One document": rate(tagger.pipe, [whole]),
    "One document without a space or stop": rate(
        tagger.pipe, ["".join(whole.replace("។", "").replace("៕", "").split())]
    ),
    "A call for each article": rate(lambda texts: map(tagger, texts), texts),
    "khmer-nltk's pos_tag, every tenth article": (peer := peer_rate()),
}
print_table(
    (f"{len(whole):,} characters", "Characters a second", "Times khmer-nltk"),
    [(name, f"{value:,.0f}", f"{value / peer:.0f}") for name, value in rates.items()],
)

inputs = {"One sentence": ("--text", "លោក សុខ ដារ៉ា រស់នៅខេត្តកំពត។"), "All articles": (path,)}
print_table(
    ("nerx run", "CPU seconds", "Wall seconds", "Peak MB"),
    [
        (name, *(f"{x:.2f}" for x in process("-m", "nerx", "run", "--plugin", "khmer", *arguments)))
        for name, arguments in inputs.items()
    ],
)
