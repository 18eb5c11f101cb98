"""What the benchmarks share: the clock, the peers, and the way to print a result."""

import argparse
import json
import os
import subprocess
import sys
import time
from itertools import chain
from pathlib import Path

os.environ.setdefault("OMP_NUM_THREADS", "1")  # every figure is for one core
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")


def data_folder(description):
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the folder with the corpora")
    return parser.parse_args().data


def data_and_choices(description, choices):
    """The folder with the corpora, and the parts of a benchmark that were named, or else all."""
    parser = argparse.ArgumentParser(description=description)
    parser.add_argument("data", type=Path, help="the folder with the corpora")
    parser.add_argument("--only", nargs="+", choices=list(choices), default=list(choices))
    arguments = parser.parse_args()
    return arguments.data, arguments.only


def seconds(work, repeats=1):
    """The least CPU time of some runs, which other programs disturb less than wall time."""
    times = []
    for _ in range(repeats):
        started = time.process_time()
        work()
        times.append(time.process_time() - started)
    return min(times)


def process(*arguments):
    """Runs Python anew. Returns its CPU seconds, its wall seconds and its peak memory in MB."""
    # A child inherits its parent's peak memory, so a small process stands in between.
    measure = (
        "import resource, subprocess, sys, time; started = time.perf_counter();"
        "subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, check=True);"
        "used = resource.getrusage(resource.RUSAGE_CHILDREN);"
        "print(used.ru_utime + used.ru_stime, time.perf_counter() - started, used.ru_maxrss / 1024)"
    )
    command = [sys.executable, "-c", measure, sys.executable, *map(str, arguments)]
    return tuple(map(float, subprocess.check_output(command).split()))


def drain(results):
    return sum(1 for _ in results)


def write_records(path, texts):
    lines = (json.dumps({"text": text}, ensure_ascii=False) + "\n" for text in texts)
    path.write_text("".join(lines), "utf-8")
    return path


def spacy_ner(model="en_core_web_sm"):
    """spaCy's tokenizer and NER alone, warmed up."""
    import spacy

    nlp = spacy.load(model, enable=["ner"])
    nlp("Warm up.")
    return nlp


def print_table(header, rows):
    """Markdown, ready for the manual."""
    for row in chain([header, ["---"] * len(header)], rows):
        print("| " + " | ".join(map(str, row)) + " |", flush=True)
    print(flush=True)
