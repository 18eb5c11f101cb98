from pathlib import Path

import nerx
from nerx import shipping
from nerx_persian.paper import SHIPPED_PARSER
from nerx_persian.training import corpora, treebanks


def accurate(data: Path) -> None:
    dev = corpora.news(data)[1]
    shipping.rebuild(shipping.transformer_of("persian"), corpora.labelled(data), dev)


def default(data: Path) -> None:
    dev = corpora.news(data)[1]
    teacher = shipping.transformer_of("persian")
    lessons = shipping.taught(teacher, corpora.unlabelled(data), corpora.held_out(data))
    taught = {"PerDT's and Seraji's sentences, labelled by the transformer": lessons}
    shipping.rebuild(nerx.recipe("persian"), corpora.labelled(data) | taught, dev)


def parser(data: Path) -> None:
    treebanks.train(data / "persian", SHIPPED_PARSER)


def paper(data: Path) -> None:
    news, dev = corpora.news(data, corpora.NAMES)
    shipping.rebuild(nerx.recipe("persian", "paper"), {corpora.NEWS: news}, dev)


if __name__ == "__main__":
    shipping.run({step.__name__: step for step in (accurate, default, parser, paper)})
