"""F1 of a plugin straight from `nerx new`: installed, trained and scored by the command line."""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

from timing import data_folder, print_table, process

CORPORA = {"english/uner-ewt": ("train-prerelease.tsv", ["dev.tsv", "test.tsv"])}


def python(*arguments):
    return subprocess.check_output([sys.executable, "-m", *map(str, arguments)])


def rows(data, scratch):
    plugin, site, model = scratch / "fresh", scratch / "site", scratch / "model"
    python("nerx", "new", plugin)
    python("pip", "install", "--no-index", "--no-build-isolation", "--target", site, plugin)
    os.environ["PYTHONPATH"] = str(site)
    for corpus, (train, held_out) in CORPORA.items():
        folder = data / corpus
        cpu, *_ = process("-m", "nerx", "train", "--plugin", "fresh", folder / train, "-o", model)
        for name in held_out:
            scores = python("nerx", "eval", "--model", model, folder / name, "--format", "json")
            yield corpus, name, f"{json.loads(scores)['f1']:.1f}", f"{cpu:.0f}"


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as scratch:
        results = list(rows(data_folder(__doc__), Path(scratch)))
    print_table(["Corpus", "Scored on", "F1", "Training, CPU seconds"], results)
