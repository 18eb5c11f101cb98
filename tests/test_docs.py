"""Runs the manual. A page's blocks run in order, in one scratch copy of docs/examples.

console    `$ command`, then what it prints: standard error, then standard output. `...` matches
           anything, and the amount of white space is free. With nothing shown, it must succeed.
sh         Not run, but every `nerx` command must have valid options. `pip install ./FOLDER` is
           carried out, offline and into a temporary folder.
python     Run, in one namespace a page. With `>>>` it is a doctest.
yaml       A graph is assembled. A rule file goes through `nerx check`, under `plugin=NAME`.
file=NAME  Written to that file, or, if docs/examples has it, checked to be an excerpt.
skip       Checked for its syntax alone, as is whatever mentions the corpus folder DATA.
"""

import doctest
import importlib
import os
import re
import shlex
import shutil
import subprocess
import sys
from itertools import groupby, takewhile
from pathlib import Path

import pytest
import yaml
from markdown_it import MarkdownIt

import nerx
from nerx.cli.main import parse

ROOT = Path(__file__).parent.parent
EXAMPLES = ROOT / "docs" / "examples"
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]
LOOSELY = doctest.ELLIPSIS | doctest.NORMALIZE_WHITESPACE
ILLUSTRATIONS = ("", "text", "json", "jsonl", "tsv", "csv", "toml", "xml", "mermaid")
MISSING_EXTRA = re.compile(r"No module named '(spacy|dask)'|this needs \S+, which is not installed")
PIP = [sys.executable, "-m", "pip", "install", "--quiet", "--no-index", "--no-build-isolation"]


class Reader:
    """Does what a page says."""

    def __init__(self, cli, monkeypatch, scratch):
        self.cli, self.scratch, self.namespace = cli, scratch, {"__name__": "__main__"}
        self.site = scratch / "site"
        self.site.mkdir()
        leftovers = shutil.ignore_patterns("__pycache__", "build", "*.egg-info")
        monkeypatch.chdir(shutil.copytree(EXAMPLES, scratch / "examples", ignore=leftovers))
        monkeypatch.syspath_prepend(self.site)
        monkeypatch.setenv("PYTHONPATH", str(self.site), prepend=os.pathsep)
        monkeypatch.setenv("PATH", str(Path(sys.executable).parent), prepend=os.pathsep)
        monkeypatch.setenv("COLUMNS", "80")

    def follow(self, markdown, name="page"):
        for block in MarkdownIt().parse(markdown):
            if block.type == "fence":
                language, *words = block.info.split() or [""]
                marks = dict(word.partition("=")[::2] for word in words)
                try:
                    self.block(language, block.content, **marks)
                except (Exception, SystemExit) as error:
                    if lacking := MISSING_EXTRA.search(str(error)):
                        pytest.skip(lacking[0])
                    raise AssertionError(f"{name}:{block.map[0] + 1}: {error}") from error

    def block(self, language, code, file=None, plugin="nerx", skip=None):
        runs = skip is None
        if file and (EXAMPLES / file).exists():
            assert code in (EXAMPLES / file).read_text("utf-8"), f"this is no excerpt of {file}"
        elif file:
            Path(file).parent.mkdir(parents=True, exist_ok=True)
            Path(file).write_text(code, "utf-8")
        elif language == "console":
            self.console(code, runs)
        elif language in ("sh", "bash"):
            self.shell(code)
        elif language in ("python", "pycon"):
            self.python(code, runs and not needs_data(code))
        elif language == "yaml":
            self.yaml(code, plugin, runs and not needs_data(code))
        else:
            assert language in ILLUSTRATIONS, f"nothing checks a block of {language}"

    def console(self, code, runs):
        before, *exchanges = re.split(r"^\$ ", code.replace("\\\n", ""), flags=re.MULTILINE)
        assert not before.strip(), "a console block starts with '$ '"
        for command, _, shown in (exchange.partition("\n") for exchange in exchanges):
            if not runs or needs_data(command) or command.startswith("pip "):
                self.shell(command)
                continue
            status, printed = self.run(command)
            report = f"`{command}` exited with {status}, and printed:\n{printed}"
            assert status == 0 or shown.strip(". \n"), report
            assert doctest.OutputChecker().check_output(shown.strip() or "...", printed, LOOSELY), (
                report
            )

    def run(self, command):
        words = shlex.split(command, comments=True)
        if words[0] == "nerx" and commands_in(command) == [words] and "*" not in command:
            outcome = self.cli(*words[1:])
            return outcome.status, outcome.err + outcome.out
        done = subprocess.run(
            ["bash", "-c", command], input="", capture_output=True, encoding="utf-8"
        )
        return done.returncode, done.stderr + done.stdout

    def shell(self, code):
        for line in code.replace("\\\n", "").splitlines():
            for words in commands_in(line):
                settings = list(takewhile(re.compile(r"\w+=").match, words))
                program, *arguments = words[len(settings) :] or [""]
                if program == "nerx" and not {"--help", "--version"} & {*arguments}:
                    parse(arguments)
                elif program == "pip" and Path(arguments[-1], "pyproject.toml").exists():
                    subprocess.run([*PIP, "--target", self.site, arguments[-1]], check=True)
                    importlib.invalidate_caches()

    def python(self, code, runs):
        if ">>>" not in code:
            compiled = compile(code, "<block>", "exec")
            return exec(compiled, self.namespace) if runs else None
        test, report = doctest.DocTestParser().get_doctest(code, {}, "block", None, 0), []
        for example in test.examples:
            compile(example.source, "<block>", "single")
        if runs:
            test.globs = self.namespace
            runner = doctest.DocTestRunner(verbose=False, optionflags=LOOSELY)
            assert not runner.run(test, out=report.append, clear_globs=False).failed, report[0]

    def yaml(self, code, plugin, runs):
        keys = yaml.load(code, yaml.BaseLoader)
        keys = set(keys) if runs and isinstance(keys, dict) else set()
        path = Path("block.yaml")
        path.write_text(code, "utf-8")
        if keys & {"extends", "nodes"}:
            nerx.recipe(graph=path).assemble()
        elif keys & {"rules", "constraints"}:
            outcome = self.cli("check", "--plugin", plugin, "--rules", path)
            assert outcome.status == 0, outcome.err + outcome.out


def needs_data(code):
    return re.search(r"\bDATA\b", code)


def commands_in(line):
    """The words of each command of a shell line, parted at pipes and redirections."""
    lexer = shlex.shlex(line, posix=True, punctuation_chars=True)
    lexer.whitespace_split = True
    groups = groupby(lexer, lambda word: bool(word) and set(word) <= set(lexer.punctuation_chars))
    return [list(words) for is_operator, words in groups if not is_operator]


@pytest.fixture
def reader(cli, monkeypatch, tmp_path):
    return Reader(cli, monkeypatch, tmp_path)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_page(reader, page):
    reader.follow(page.read_text("utf-8"), page.name)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.stem)
def test_links_lead_to_files(page):
    inline = [
        part for t in MarkdownIt().parse(page.read_text("utf-8")) for part in t.children or ()
    ]
    targets = [part.attrs.get("href") or part.attrs.get("src") or "" for part in inline]
    paths = [target.partition("#")[0] for target in targets if ":" not in target]
    assert [path for path in paths if not (page.parent / path).exists()] == []


@pytest.mark.parametrize(
    ("language", "code"),
    [
        ("console", "$ nerx --version\nnerx 0.0.0"),
        ("console", "$ nerx run --plugin nobody --text a"),
        ("console", "$ nerx run --plugin nobody --text a\n..."),
        ("console", "$ echo a | cat\nb"),
        ("console", "$ nerx train DATA/a.conll --out-dir b"),
        ("sh", "cat a | X=1 nerx run \\\n  --colour > b"),
        ("python", "assert 1 == 2"),
        ("python", ">>> 1 + 1\n3"),
        ("python skip", "def"),
        ("yaml", "extends: nerx\nnodes: {a: {use: nothing}}"),
        ("yaml", "rules: [{label: X, pattern: a, examples: [b]}]"),
        ("yaml file=kitchen/nerx_kitchen/graphs/default.yaml", "extends: other"),
        ("pyhton", "1"),
    ],
)
def test_a_wrong_example_is_caught(reader, language, code):
    with pytest.raises(AssertionError, match="page:3: "):
        reader.follow(f"Text.\n\n```{language}\n{code}\n```\n")
