from collections import defaultdict
from pathlib import Path

import nerx
from nerx import shipping
from nerx_khmer.training.corpora import labelled, news, split
from nerx_khmer.training.vocabulary import write_vocabulary


def vocabulary(data: Path) -> None:
    held_out = [*split(data, "dev"), *split(data, "test")]
    articles = [nerx.Doc(text, fields={"document": name}) for name, text in news(data).items()]
    # A graph without a model labels nothing, and only takes the held-out sentences away.
    kept = shipping.taught(
        nerx.recipe("khmer", "clusters"), split(data, "train") + articles, held_out
    )
    texts: dict[str, list[str]] = defaultdict(list)
    for doc in kept:
        texts[doc.fields["document"]] += doc.text.replace("\u200b", "").splitlines()
    write_vocabulary(texts, Path(__file__).parents[1] / "models" / "vocabulary.tsv")


def accurate(data: Path) -> None:
    shipping.rebuild(shipping.transformer_of("khmer"), labelled(data), split(data, "dev"))


def default(data: Path) -> None:
    known = [doc for name in ("train", "dev", "test") for doc in split(data, name)]
    lessons = shipping.taught(shipping.transformer_of("khmer"), news(data).values(), known)
    taught = {"khmer/raw/news.jsonl, labelled by the transformer": lessons}
    shipping.rebuild(nerx.recipe("khmer"), labelled(data) | taught, split(data, "dev"))


def paper(data: Path) -> None:
    shipping.rebuild(nerx.recipe("khmer", "paper"), labelled(data), split(data, "dev"))


if __name__ == "__main__":
    shipping.run({step.__name__: step for step in (vocabulary, accurate, default, paper)})
