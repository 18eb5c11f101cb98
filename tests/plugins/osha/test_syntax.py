"""The subject of "shall", with a small parser trained on UD EWT."""

from pathlib import Path

import pytest

import nerx

pytest.importorskip("stanza")
PARSER = Path(__file__).with_name("ewt_parser")


@pytest.fixture
def graph(write):
    return write(
        "duties.yaml",
        f"""
        extends: nerx
        nodes:
          syntax: {{use: stanza, language: en, folder: '{PARSER}'}}
          duties: {{use: rules, files: ["nerx_osha.rules:syntax/duties.yaml"]}}
        """,
    )


def test_the_rules_examples_hold(cli, graph):
    outcome = cli("check", "--graph", graph)
    assert outcome.status == 0, outcome.out + outcome.err


def test_the_subject_is_found_wherever_it_stands(graph):
    text = (
        "Each employee who works on a roof shall wear a harness. The crane is old.\n"
        "Before the work begins, the operator shall test the brakes."
    )
    assert [span.text for span in nerx.load(graph=graph)(text).spans] == ["employee", "operator"]
