import csv
import io

import pytest

import nerx


@pytest.mark.parametrize(
    ("separator", "text"), [(" ", 'Say " New Harbour " # now'), ("", "看 混凝土 梁。")]
)
def test_conll_reads_back(cli, write, tmp_path, separator, text):
    graph = write("g.yaml", f"extends: nerx\nword_separator: '{separator}'")
    terms = write("X.txt", "New Harbour\n混凝土 梁")
    cli("run", "--graph", graph, "--gazetteer", terms, "--text", text, "-o", tmp_path / "out.conll")
    [doc] = nerx.read_corpus(tmp_path / "out.conll", nerx.recipe(graph=graph).spec)
    assert doc.text == text
    assert [span.text for span in doc.spans] in (["New Harbour"], ["混凝土 梁"])


def test_csv_is_safe_in_a_spreadsheet_and_loses_no_row(cli, write):
    records = '{"text": "=تهران", "note": " @SUM(A1)", "label": 1}\n{"text": "none", "late": [1]}\n'
    terms = write("X.txt", "=تهران")
    output = cli(
        "run", "--plugin", "nerx", "--gazetteer", terms, "--format", "csv", stdin=records
    ).out
    assert output.startswith("\ufeffid,start,end,label,text,")
    first, second = csv.DictReader(io.StringIO(output))
    assert (first["text"], first["note"], first["input_label"]) == ("'=تهران", "' @SUM(A1)", "1")
    assert (second["label"], second["context"], second["details"]) == ("", "none", '{"late":[1]}')
