"""Builds the vocabulary, then trains on the corpus and on the news that a teacher labelled."""

import argparse
from collections import defaultdict
from pathlib import Path

import nerx
from nerx_khmer.training.news import news_sentences, plain, with_teacher_labels
from nerx_khmer.training.vocabulary import write_vocabulary

MODELS = Path(__file__).parents[1] / "models"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("data", type=Path, help="the folder with khmer/ner and khmer/raw")
    folder = parser.parse_args().data / "khmer"
    train, dev = (nerx.read_corpus(folder / "ner" / f"{split}.jsonl") for split in ("train", "dev"))
    news = list(news_sentences(folder))

    articles = defaultdict(list)
    for doc in (*train, *news):
        articles[doc.fields["document"]].append(plain(doc.text))
    write_vocabulary(articles, MODELS / "vocabulary.tsv")

    corpora = {"train.jsonl": train, "news.jsonl": list(with_teacher_labels(news))}
    tagger = nerx.recipe("khmer").train([doc for docs in corpora.values() for doc in docs])
    data = [
        {"file": name, "documents": len(docs), "spans": sum(len(doc.spans) for doc in docs)}
        for name, docs in corpora.items()
    ]
    scores = nerx.evaluate(dev, tagger.pipe(dev))
    nerx.save_model(tagger, MODELS / "default", data, {"dev": scores.record()})
    print(f"Dev F1 {scores.f1:.1f}")


if __name__ == "__main__":
    main()
