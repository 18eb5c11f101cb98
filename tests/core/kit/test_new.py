import os
import runpy
import subprocess
import sys
import tomllib
from pathlib import Path
from types import SimpleNamespace

import pytest

import nerx
from nerx.testing import host_with

TUTORIAL = Path(__file__).parents[3] / "docs" / "examples" / "kitchen"


def files_in(folder):
    return sorted(p.relative_to(folder).as_posix() for p in folder.rglob("*") if p.is_file())


def run_pytest(folder):
    command = [sys.executable, "-B", "-m", "pytest", "-q", "-p", "no:cacheprovider"]
    environment = os.environ | {"PYTEST_DISABLE_PLUGIN_AUTOLOAD": "1"}
    return subprocess.run(command, cwd=folder, env=environment, capture_output=True, text=True)


@pytest.fixture
def fresh(cli, tmp_path):
    """A host with a plugin straight from `nerx new`."""
    assert cli("new", tmp_path / "fresh").status == 0
    hooks = runpy.run_path(tmp_path / "fresh" / "nerx_fresh" / "__init__.py")
    return host_with("fresh", SimpleNamespace(**hooks))


def test_the_new_package_passes_its_own_tests(cli, tmp_path):
    cli("new", tmp_path / "Field-notes")
    done = run_pytest(tmp_path / "Field-notes")
    assert "2 passed" in done.stdout, done.stdout


def test_the_tutorials_plugin_passes_its_own_test():
    done = run_pytest(TUTORIAL)
    assert "1 passed" in done.stdout, done.stdout


def test_the_tutorial_starts_from_what_nerx_new_writes(cli, tmp_path):
    cli("new", tmp_path / "kitchen")
    assert set(files_in(tmp_path / "kitchen")) < set(files_in(TUTORIAL))
    name = "pyproject.toml"
    assert (tmp_path / "kitchen" / name).read_text() == (TUTORIAL / name).read_text()


def test_nothing_sends_pip_to_a_strangers_package(cli, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert "pip install -e ./my_notes\n" in cli("new", "my_notes").err.replace("\\", "/")
    project = tomllib.loads(Path("my_notes/pyproject.toml").read_text())["project"]
    assert project["dependencies"] == []
    assert project["entry-points"] == {"nerx": {"my_notes": "nerx_my_notes"}}


def test_training_adds_a_model_and_keeps_the_lists(fresh, toy_corpus):
    text = "Ada Moss flew to Port Meridian on Monday."
    untrained = nerx.load("fresh", host=fresh)
    assert [(s.text, s.score) for s in untrained(text).spans] == [("Port Meridian", None)]
    trained = nerx.recipe("fresh", host=fresh).train(nerx.read_corpus(toy_corpus))
    assert [(s.text, s.source) for s in trained(text).spans] == [
        ("Ada Moss", "crf"),
        ("Port Meridian", "gazetteer:names.tsv"),
    ]


def test_a_column_corpus_in_a_script_without_spaces_serves_raw_text(fresh, write):
    sentences = [
        f"他\tO\n在\tO\n{city}\tB-地名\n工作\tO\n" for city in ("北京", "上海", "广州")
    ] * 5
    corpus = write("cities.conll", "\n".join(sentences))
    tagger = nerx.recipe("fresh", host=fresh).train(nerx.read_corpus(corpus))
    assert [(s.text, s.label) for s in tagger("他在上海工作").spans] == [("上海", "地名")]


@pytest.mark.parametrize("name", ["my plugin", "a.b", "-a", "a--b", "naïve", "a:b"])
def test_a_name_that_no_package_can_have_is_refused(cli, tmp_path, name):
    outcome = cli("new", tmp_path / name)
    assert (outcome.status, files_in(tmp_path)) == (2, [])
    assert f"'{name}' cannot name a package" in outcome.err


@pytest.mark.parametrize("name", ["nerx", "Persian", "chinese_construction"])
def test_an_installed_plugins_name_is_refused(cli, tmp_path, name):
    outcome = cli("new", tmp_path / name)
    assert (outcome.status, files_in(tmp_path)) == (2, [])
    assert "Choose another name" in outcome.err


@pytest.mark.parametrize("path", ["mine", "mine/README.md"])
def test_nothing_is_overwritten(cli, write, tmp_path, path):
    kept = write(path, "mine")
    assert cli("new", tmp_path / "mine").status == 2
    assert (files_in(tmp_path), kept.read_text()) == ([path], "mine")


def test_an_empty_clone_is_filled_from_inside(cli, write, monkeypatch):
    monkeypatch.chdir(write("cloned/.git/HEAD", "ref").parent.parent)
    assert "--plugin cloned" in cli("new", ".").err
    assert {".git/HEAD", ".gitignore", "nerx_cloned/__init__.py"} < set(files_in(Path()))
