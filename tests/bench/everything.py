"""Every plugin, profile, reader, writer and command, on one sentence, many, and one huge text."""

import contextlib
import csv
import gzip
import html
import io
import json
import os
import tempfile
from functools import partial
from pathlib import Path

from timing import data_and_choices, drain, print_table, process, seconds, write_records

import nerx
from nerx.cli.main import main
from nerx.cli.run import FORMATS
from nerx_chinese_construction.training.corpora import corpus_path

CHARACTERS = 1_000_000
SECONDS_EACH = 1.5  # a slow profile gets as much text as it tags in about this time


def sentences(data):
    """Real text for each plugin."""

    def lines(paths):
        return [line for path in paths for line in path.read_text("utf-8").split("\n") if line]

    persian = nerx.read_corpus(data / "persian/nsurl2019/train_300k.conll")
    news = [json.loads(line)["text"] for line in lines([data / "khmer/raw/news.jsonl"])]
    return {
        "persian": [doc.text for doc in persian],
        "khmer": [f"{part}។" for text in news for part in text.split("។") if part.strip()],
        "chinese-construction": lines([data / "chinese/raw/building_code_clauses.txt"]),
        "osha": lines(sorted(data.glob("osha/text/1926.*.txt"))),
    }


def first(texts, characters):
    taken = []
    for text in texts:
        taken.append(text)
        if (characters := characters - len(text)) <= 0:
            break
    return taken


def rate(texts, work):
    return sum(map(len, texts)) / seconds(work)


def thousands(*rates):
    return [f"{rate / 1000:,.{int(rate < 1e4)}f}" for rate in rates]


def command(*arguments):
    with (
        contextlib.redirect_stdout(io.TextIOWrapper(io.BytesIO())),
        contextlib.redirect_stderr(io.StringIO()) as err,
    ):
        status = main(list(map(str, arguments)))
    assert status < 2, err.getvalue()


def profile_row(plugin, profile, texts, scratch):
    load = partial(nerx.load, plugin, profile)
    tagger, trial = load(), first(texts[::-1], 5000)
    drain(tagger.pipe(trial))
    speed = rate(trial, lambda: drain(tagger.pipe(trial)))
    texts = first(texts, min(CHARACTERS, speed * SECONDS_EACH))
    if speed > 100_000:
        drain(tagger.pipe(texts))  # loads the kernels that only large inputs need
    many, huge, calls = load(), load(), texts[: max(len(texts) // 10, 5)]
    run = ("run", "--plugin", plugin, "--profile", profile)
    start_up = seconds(partial(command, *run, "--text", texts[0]))
    whole = seconds(
        partial(command, *run, write_records(scratch / "a.jsonl", texts), "-o", os.devnull)
    )
    cpu, _, memory = process("-m", "nerx", *run, "--text", texts[0])
    single = load()
    return (
        f"{plugin}, {profile}",
        f"{cpu:.1f} s, {memory:.0f} MB",
        f"{1000 * seconds(lambda: drain(map(single, calls))) / len(calls):.2f}",
        *thousands(
            rate(texts, lambda: drain(many.pipe(texts))),
            sum(map(len, texts)) / (whole - start_up),
            rate(texts, lambda: huge("\n".join(texts))),
        ),
    )


def profiles(texts, scratch):
    rows = (
        profile_row(plugin, profile, texts[plugin], scratch)
        for plugin in texts
        for profile in nerx.Host().plugin(plugin).graphs
        if nerx.recipe(plugin, profile).spec.model
    )
    header = ["Profile", "New process, one sentence", "One call, ms"]
    print_table([*header, "`pipe`", "`nerx run`", "One document"], rows)


def input_files(texts, scratch):
    import docx
    import openpyxl

    (scratch / "a.txt").write_text("\n".join(texts), "utf-8")
    (scratch / "utf16.txt").write_text("\n".join(texts), "utf-16")
    (scratch / "a.html").write_text("".join(f"<p>{html.escape(t)}" for t in texts), "utf-8")
    records = write_records(scratch / "a.jsonl", texts)
    (scratch / "a.jsonl.gz").write_bytes(gzip.compress(records.read_bytes()))
    rows, book, document = [["id", "text"], *enumerate(texts)], openpyxl.Workbook(), docx.Document()
    with (scratch / "a.csv").open("w", encoding="utf-8", newline="") as stream:
        csv.writer(stream).writerows(rows)
    for row in rows:
        book.active.append(row)
    for text in texts:
        document.add_paragraph(text)
    book.save(scratch / "a.xlsx")
    document.save(scratch / "a.docx")
    return ["a.txt", "utf16.txt", "a.jsonl", "a.jsonl.gz", "a.csv", "a.xlsx", "a.docx", "a.html"]


def formats(texts, scratch):
    texts = first(texts["persian"], CHARACTERS)
    run = ("run", "--plugin", "persian", "-o", os.devnull)
    start_up = seconds(partial(command, *run, "--text", texts[0]), repeats=3)

    def speed(name, *options):
        spent = seconds(partial(command, *run, scratch / name, *options))
        return sum(map(len, texts)) / (spent - start_up)

    names = input_files(texts, scratch)
    speed(names[0])  # loads the kernels
    print_table(["Input", "`nerx run`"], [(name, *thousands(speed(name))) for name in names])
    rows = [
        (f, *thousands(*(speed(n, "--format", f) for n in ("a.jsonl", "a.txt")))) for f in FORMATS
    ]
    print_table(["Output", "Many texts", "One document"], rows)


def commands(data, texts, scratch):
    persian, texts = ("--plugin", "persian"), first(texts["persian"], CHARACTERS)
    write_records(scratch / "a.jsonl", texts)
    (scratch / "a.txt").write_text("\n".join(texts), "utf-8")
    dev = data / "persian/perdt/dev.conll"
    chinese = ("--plugin", "chinese-construction", corpus_path(data))
    small = scratch / "small.conll"
    small.write_text("\n\n".join(dev.read_text("utf-8").split("\n\n")[:100]), "utf-8")
    plain = ("--plugin", "nerx", "--profile", "crf", small)
    runs = {
        "plugins": ["plugins"],
        "graph": ["graph", *persian],
        "new": ["new", scratch / "fresh"],
        "check, a plugin": ["check", *persian],
        "hits, one sentence": ["hits", *persian, "--text", texts[0], "--format", "table"],
        "hits, a million characters": ["hits", *persian, scratch / "a.jsonl"],
        "hits --why, in those": ["hits", *persian, scratch / "a.txt", "--why", "رود کارون"],
        "hits --gold, 1,456 sentences": ["hits", *persian, "--gold", dev],
        "eval, those": ["eval", *persian, dev],
        "rank, those": ["rank", *persian, dev],
        "weights": ["weights", *persian],
        "agree, 758 sentences": ["agree", *chinese, corpus_path(data, "-CAI")],
        "train, 100 sentences": ["train", *plain, "-o", scratch / "model"],
        "curve, those": ["curve", *plain, "--folds", 2],
        "ablate, those": ["ablate", *plain, "--folds", 2],
    }
    rows = [(name, *process("-m", "nerx", *arguments)) for name, arguments in runs.items()]
    print_table(
        ["Command", "CPU seconds", "Peak MB"],
        [(name, f"{cpu:.1f}", f"{memory:.0f}") for name, cpu, _, memory in rows],
    )


if __name__ == "__main__":
    data, names = data_and_choices(__doc__, ("formats", "commands", "profiles"))
    parts = {"formats": formats, "commands": partial(commands, data), "profiles": profiles}
    print("Speeds are in thousands of characters a second.\n")
    with tempfile.TemporaryDirectory() as scratch:
        for name in names:
            parts[name](sentences(data), Path(scratch))
