"""Yu et al.'s experiments on the Khmer test split, both decoders, and the default model."""

import random
import time
from functools import cache

from timing import data_folder, print_table

import nerx
from nerx_khmer import toolkit

HEADER = ("Precision", "Recall", "F1")
folder = data_folder(__doc__) / "khmer" / "ner"
train, test = (nerx.read_corpus(folder / f"{split}.jsonl") for split in ("train", "test"))
toolkit.library_words = cache(toolkit.library_words)  # every model sees the same words


def paper(constrained, method="viterbi"):
    recipe = nerx.recipe("khmer", "paper")
    recipe.spec.set("spans", method=method)
    if not constrained:
        del recipe.spec.nodes["rules"]
    return recipe


def row(name, score):
    return name, *(f"{rate:.2f}" for rate in (score.precision, score.recall, score.f1))


def overall(name, predicted, gold=test):
    return row(name, nerx.evaluate(gold, predicted).exact.micro)


def by_label(predicted):
    return [row(*item) for item in sorted(nerx.evaluate(test, predicted).exact.items())]


def differences(one, other):
    return sum(
        [(s.start, s.end, s.label) for s in a.spans] != [(s.start, s.end, s.label) for s in b.spans]
        for a, b in zip(one, other, strict=True)
    )


def tag_and_time_search(tagger):
    """The tagged test split, and the CPU seconds that went into finding best paths."""
    search, spent = tagger.decoder.search, []
    best = search.best

    def timed(*arguments):
        started = time.process_time()
        path = best(*arguments)
        spent.append(time.process_time() - started)
        return path

    search.best = timed
    return list(tagger.pipe(test)), sum(spent)


free = list(paper(False).load().pipe(test))  # also compiles the kernels
by_viterbi, viterbi_seconds = tag_and_time_search(paper(True).load())
by_program, program_seconds = tag_and_time_search(paper(True, "ilp").load())
half = random.Random(0).sample(train, len(train) // 2)
with_library_tags = paper(True)
with_library_tags.spec.set("pos", use="khmer.nltk_pos")
print_table(
    ("Profile paper", *HEADER),
    [
        overall("CRF, half the data", paper(False).train(half).pipe(test)),
        overall("CRF, all the data", free),
        overall("CRF, all the data, six constraints", by_program),
        overall("The same with khmer-nltk's POS", with_library_tags.train(train).pipe(test)),
    ],
)
print_table(("With constraints", *HEADER), by_label(by_program))
print(f"The constraints change {differences(free, by_program)} of {len(test)} sentences.")
print(f"Viterbi and the integer program differ on {differences(by_viterbi, by_program)}.")
times = program_seconds / viterbi_seconds
print(f"They take {viterbi_seconds:.3f} s and {program_seconds:.1f} s: {times:,.0f} times.\n")

tagged = list(nerx.load("khmer").pipe(test))
rows = [overall("All", tagged), *by_label(tagged)]
for origin in sorted({doc.fields["origin"] for doc in test}):
    gold, own = ([d for d in docs if d.fields["origin"] == origin] for docs in (test, tagged))
    rows.append(overall(f"{origin}, {sum(len(doc.spans) for doc in gold)} mentions", own, gold))
print_table(("Profile default", *HEADER), rows)
