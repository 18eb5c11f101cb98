import io
import json
import random
import sys
import textwrap
from dataclasses import dataclass

import pytest
from hypothesis import HealthCheck, settings

import nerx
from nerx.cli.main import main

settings.register_profile(
    "seeded",
    derandomize=True,
    database=None,
    deadline=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("seeded")


@dataclass
class Outcome:
    status: int
    out: str
    err: str

    @property
    def records(self):
        return [json.loads(line) for line in self.out.split("\n") if line]

    @property
    def found(self):
        return [
            (span["text"], span["label"]) for record in self.records for span in record["spans"]
        ]


@pytest.fixture
def cli(capsys, monkeypatch):
    """Runs the command line in this process."""

    def run(*arguments, stdin=b""):
        data = stdin.encode() if isinstance(stdin, str) else stdin
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(data)))
        try:
            status = main(list(map(str, arguments)))
        except SystemExit as stop:
            status = stop.code
        return Outcome(status, *capsys.readouterr())

    return run


@pytest.fixture
def write(tmp_path):
    """Writes a file: bytes as they are, text without its indent."""

    def write(name, content):
        path = tmp_path / name
        path.parent.mkdir(parents=True, exist_ok=True)
        is_text = isinstance(content, str)
        path.write_bytes(
            textwrap.dedent(content).removeprefix("\n").encode() if is_text else content
        )
        return path

    return write


@pytest.fixture
def tagger_with(write):
    """Makes a tagger from the text of a gazetteer and of a rule file."""

    def make(gazetteer=None, rules=None, plugin="nerx", **options):
        return nerx.load(
            plugin,
            gazetteers=[write("list.tsv", gazetteer)] if gazetteer is not None else [],
            rules=[write("rules.yaml", rules)] if rules else [],
            **options,
        )

    return make


@pytest.fixture(scope="session")
def toy_corpus(tmp_path_factory):
    """A column corpus of made-up English, with PER, LOC and ORG."""
    names = {
        "PER": ["Ada Moss", "Omar", "Li Wen Chao", "Ines Duarte", "Tom", "Jordan"],
        "LOC": ["Oslo", "New Harbour", "Lake Tana", "Peru", "Jordan", "Port Saint Anne"],
        "ORG": ["Acme", "Delta Works", "Bank of Peru", "Unicorn Press"],
    }
    frames = [
        "PER flew to LOC on Monday .",
        "Yesterday PER joined ORG .",
        "ORG opened an office in LOC , said PER .",
        "It rained in LOC and in LOC .",
        "Nothing happened at all .",
        "We thanked PER and PER .",
    ]
    rng, rows = random.Random(0), []
    for _ in range(200):
        for slot in rng.choice(frames).split():
            words = rng.choice(names[slot]).split() if slot in names else []
            rows += [f"{w}\t{'I' if i else 'B'}-{slot}" for i, w in enumerate(words)] or [
                f"{slot}\tO"
            ]
        rows.append("")
    path = tmp_path_factory.mktemp("corpus") / "toy.conll"
    path.write_text("\n".join(rows))
    return path


@pytest.fixture(scope="session")
def toy_model(toy_corpus, tmp_path_factory):
    """A model folder trained on the toy corpus. Do not change it."""
    folder = tmp_path_factory.mktemp("model") / "toy"
    nerx.save_model(nerx.recipe("nerx", "crf").train(nerx.read_corpus(toy_corpus)), folder)
    return folder
