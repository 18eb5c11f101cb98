"""The Persian default graph beside spaCy's NER and sklearn-crfsuite, on one core."""

import os
import tempfile
from pathlib import Path

from timing import data_folder, drain, print_table, process, seconds, spacy_ner, write_records

import nerx
from nerx.cli.main import main
from nerx.graph.training import Corpus
from nerx.models.tags import tags_from_spans

NEWS = ["nsurl2019/train_600k.conll", "nsurl2019/train_300k.conll", "arman-fold1/train.conll"]
ROUNDS, CALLS = 4, 1000
SENTENCE = "نمایندگان سازمان ملل دیروز در تهران با علی رضایی دیدار کردند."
# Without torch, which spaCy imports if it can, it starts as fast as it ever does.
SPACY_ONCE = (
    "import sys; sys.modules['torch'] = None; import spacy;"
    "unused = ['tok2vec', 'tagger', 'parser', 'senter', 'attribute_ruler', 'lemmatizer'];"
    "spacy.load('en_core_web_sm', exclude=unused)('Ada Moss met the United Nations in Oslo.')"
)


def feature_strings(templates, batch):
    """The model's own features, built as users of sklearn-crfsuite build them."""
    columns = {name: column.values() for name, column in batch.columns.items()}
    named = [(str(template) + "=", template) for template in templates]
    for sentence in batch.sentences():
        items = []
        for token in range(sentence.start, sentence.stop):
            features = []
            for name, template in named:
                values = [
                    columns[column][token + offset]
                    if sentence.start <= token + offset < sentence.stop
                    else "<>"
                    for column, offset in template
                ]
                if None not in values:
                    features.append(name + "|".join(values))
            items.append(features)
        yield items


def crfsuite_speed(tagger, docs):
    """Tokenising, matching and part-of-speech tagging are done for it, off the clock."""
    import sklearn_crfsuite

    templates = tagger.part("crf").parsed
    batches = Corpus(tagger, docs).after(tagger.nodes)
    training, timed = batches[:2], batches[2:]
    crf = sklearn_crfsuite.CRF(max_iterations=20).fit(
        [items for batch in training for items in feature_strings(templates, batch)],
        [
            tags[s]
            for b in training
            for tags in [tags_from_spans(b.gold, len(b))]
            for s in b.sentences()
        ],
    )
    spent = seconds(
        lambda: [crf.predict_single(s) for b in timed for s in feature_strings(templates, b)]
    )
    return sum(map(len, timed)) / spent


def throughput(data, texts, records):
    tagger, nlp = nerx.load("persian"), spacy_ner()
    tokens = sum(map(len, tagger.inspect(texts)))
    english = [doc.text for doc in nerx.read_corpus(data / "english/uner-ewt/train-prerelease.tsv")]
    english = [
        " ".join(english[i : i + 2]) for i in range(0, 5000, 2)
    ]  # as long as the Persian ones
    english_tokens = sum(map(len, nlp.tokenizer.pipe(english)))
    docs = nerx.read_corpus(data / "persian" / NEWS[0], labels=["PER", "LOC", "ORG"])
    crfsuite = crfsuite_speed(tagger, docs[:2500])

    def command(path):
        return seconds(lambda: main(["run", "--plugin", "persian", str(path), "-o", os.devnull]))

    one = write_records(records.with_name("one.jsonl"), [SENTENCE])

    def one_round():
        fresh, other, single = (nerx.load("persian") for _ in range(3))  # with empty word caches
        return (
            command(one),
            command(records),
            seconds(lambda: drain(fresh.pipe(texts))),
            seconds(lambda: other("\n".join(texts))),
            seconds(lambda: drain(nlp.pipe(english))),
            seconds(lambda: drain(map(single, texts[:CALLS]))) / CALLS,
            seconds(lambda: drain(map(nlp, english[:CALLS]))) / CALLS,
        )

    # The machine's speed drifts, so each takes its turn several times.
    start_up, run, pipe, whole, peer, *calls = map(min, *(one_round() for _ in range(ROUNDS)))
    spacy = english_tokens / peer
    speeds = {
        "`nerx run`, JSON Lines in and out": tokens / (run - start_up),
        "`tagger.pipe`": tokens / pipe,
        "`tagger` on it all as one document": tokens / whole,
        "sklearn-crfsuite, the same features": crfsuite,
        "spaCy `en_core_web_sm`, NER alone": spacy,
    }
    print_table(
        [f"{tokens:,} tokens", "Tokens a second", "Times spaCy", "Times sklearn-crfsuite"],
        [(k, f"{v:,.0f}", f"{v / spacy:.1f}", f"{v / crfsuite:.1f}") for k, v in speeds.items()],
    )
    print_table(
        ["One sentence a call", "nerx", "spaCy"], [["ms", *(f"{1000 * c:.2f}" for c in calls)]]
    )


def processes(records):
    run = ("-m", "nerx", "run", "--plugin", "persian")
    thirtyfold = records.with_name("thirtyfold.jsonl")
    thirtyfold.write_bytes(records.read_bytes() * 30)
    turns = [[process(*run, thirtyfold, "--jobs", jobs) for jobs in (1, 2)] for _ in range(2)]
    alone, shared = zip(*turns, strict=True)
    runs = {
        "nerx, one sentence": min(process(*run, "--text", SENTENCE) for _ in range(5)),
        "spaCy, one sentence": min(process("-c", SPACY_ONCE) for _ in range(5)),
        "nerx, the million tokens": process(*run, records),
        "nerx, thirty times those": min(alone),
        "the same with `--jobs 2`": min(shared),
    }
    print_table(
        ["A new process", "CPU seconds", "Wall seconds", "Peak MB"],
        [
            (name, f"{cpu:.2f}", f"{wall:.2f}", f"{peak:.0f}")
            for name, (cpu, wall, peak) in runs.items()
        ],
    )


if __name__ == "__main__":
    data = data_folder(__doc__)
    texts = list(
        dict.fromkeys(d.text for name in NEWS for d in nerx.read_corpus(data / "persian" / name))
    )
    with tempfile.TemporaryDirectory() as scratch:
        records = write_records(Path(scratch, "news.jsonl"), texts)
        throughput(data, texts, records)
        processes(records)
