"""Texts as people save them give the result of a clean file."""

import gzip
import json
import zipfile

import docx
import openpyxl
import pytest

SENTENCE = "علي به كرمان رفت و در آن شهر با دوستان خود ديدار كرد."


@pytest.fixture
def run(cli, write):
    places = write("lists/LOC.txt", "Oslo\nNew Harbour\nکرمان\n混凝土\n")
    graph = write(
        "lists/graph.yaml",
        "extends: nerx\nencodings: [cp1256]\nnodes: {words: {use: persian.normaliser}}",
    )
    return lambda *args, **kwargs: cli(
        "run", "--graph", graph, "--gazetteer", places, *args, **kwargs
    )


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1256"])
def test_encodings(run, write, encoding):
    [record] = run(write("a.txt", SENTENCE.encode(encoding))).records
    assert record["text"] == SENTENCE
    assert [(span["start"], span["text"]) for span in record["spans"]] == [(7, "كرمان")]


def test_line_ends_are_kept_and_counted(run, write):
    path = write("a.txt", b"one\r\n\r\nOslo\r\n")
    [record] = run(path).records
    assert (record["text"], record["spans"][0]["start"]) == ("one\r\n\r\nOslo\r\n", 7)
    assert [r["text"] for r in run(path, "--lines").records] == ["one", "", "Oslo"]


def test_damaged_utf8_is_an_error_and_never_garbled(run, write):
    result = run(write("a.txt", b"ok\n" + SENTENCE.encode()[:-2] + b".\n"))
    assert (result.status, result.out) == (2, "")
    assert "a.txt:2: this is not valid utf-8" in result.err


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("a.png", b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR" + bytes(range(256)), "binary"),
        ("a.pdf", b"%PDF-1.4\n", "pdftotext"),
        ("scan", b"%PDF-1.4\n", "pdftotext"),
        ("a.doc", b"\xd0\xcf", ".docx"),
        ("a.docx", b"PK", "no readable .docx"),
        ("a.xlsx", b"PK", "no readable .xlsx"),
        ("a.txt.gz", gzip.compress(b"Oslo" * 100)[:-9], "cannot be read"),
        ("a.csv", b"id;body\n1;Oslo\n", "Choose from: body, id. Name one with --column"),
    ],
)
def test_unreadable_files_get_one_message(run, write, name, content, message):
    result = run(write(name, content))
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert name in result.err
    assert message in result.err


@pytest.mark.parametrize("name", ["a.txt", "a.jsonl", "a.csv", "a.html"])
@pytest.mark.parametrize("output", ["jsonl", "conll", "csv", "table"])
def test_empty_input_gives_empty_output(run, write, name, output):
    result = run(write(name, ""), "--format", output)
    assert (result.status, result.out, result.err) == (0, "", "")


def test_records_keep_their_fields_and_lose_their_spans(run, write):
    line = '{"id": 7, "text": "Oslo", "spans": [1], "big": 123456789012345678901234567890}\n'
    for result in run(write("a.jsonl.gz", gzip.compress(line.encode()))), run(stdin=line):
        [record] = result.records
        assert (record["id"], record["big"]) == (7, 123456789012345678901234567890)
        assert result.found == [("Oslo", "LOC")]


@pytest.mark.parametrize("indent", [None, 2])
@pytest.mark.parametrize("value", [{"text": "Oslo"}, [{"text": "a"}, {"text": "Oslo"}]])
def test_a_json_file_holds_a_record_or_a_list_of_them(run, write, value, indent):
    result = run(write("a.json", json.dumps(value, indent=indent)))
    assert (result.status, len(result.records), result.found) == (0, len(value), [("Oslo", "LOC")])


def test_bad_records_are_named_and_the_rest_is_tagged(run, write):
    lines = [
        '{"text": "Oslo ééé"}'.encode(),
        b"{oops",
        b'{"text": 3}',
        b"",
        b'{"text": "\xff"}',
        b'{"text": "Oslo"}',
    ]
    result = run(write("a.jsonl", b"\n".join(lines)))
    assert (result.status, len(result.found)) == (1, 2)
    assert [line.split(":")[2] for line in result.err.splitlines()] == ["2", "3", "5"]


def test_a_folder_is_read_in_order_without_its_clutter(run, write, tmp_path):
    for name in ("in/b.txt", "in/a/c.txt", "in/.git/config", "in/~$b.docx", "in/out.jsonl"):
        write(name, "Oslo")
    write("in/a.bin", b"\0\1\2")
    result = run(tmp_path / "in", "-o", tmp_path / "in/out.jsonl")
    assert (result.status, result.err.count("Skipped")) == (1, 1)
    names = [record["id"] for record in run(tmp_path / "in/out.jsonl").records]
    assert names == [str(tmp_path / "in/a/c.txt"), str(tmp_path / "in/b.txt")]


@pytest.mark.parametrize(
    ("name", "content"),
    [
        ("a.csv", 'site,text\n007,"In Oslo,\nat last"\n'),
        ("a.csv", '\ufeffLog of May;\r\n;\r\nsite; Text \r\n\r\n007;"In Oslo,\nat last"\r\n;\r\n'),
        ("a.csv", 'site, text,,\n007, "In Oslo,\nat last",,\n'),
        ("a.tsv", 'site\tTEXT\n007\t"In Oslo,\nat last"'),
    ],
)
def test_tables(run, write, name, content):
    [record] = run(write(name, content)).records
    assert (record["site"], record["text"], len(record)) == ("007", "In Oslo,\nat last", 4)


def test_a_stray_quote_or_separator_harms_no_other_row(run, write):
    result = run(write("a.csv", 'n,text\n1,"Oslo is\n2,a,b\n3,"Oslo"\n'))
    assert [record["text"] for record in result.records] == ['"Oslo is', "Oslo"]
    assert result.status == 1
    assert "a.csv:3: 3 cells" in result.err


def test_workbook(run, tmp_path):
    book = openpyxl.Workbook()
    book.active.append(["Just a note"])
    sheet = book.create_sheet("May")
    for row in (
        [],
        [None, "Site log"],
        [None, "ID", "Note", "Floor"],
        [],
        [None, 12, "In Oslo", 2.5],
    ):
        sheet.append(row)
    book.save(tmp_path / "a.xlsx")
    [record] = run(tmp_path / "a.xlsx", "--column", "note").records
    assert (record["id"], record["text"], record["Floor"], len(record["spans"])) == (
        12,
        "In Oslo",
        2.5,
        1,
    )
    assert "unknown column 'text'" in run(tmp_path / "a.xlsx").err


def test_word_file_with_a_table(run, tmp_path):
    document = docx.Document()
    document.add_paragraph("In Os").add_run("lo").bold = True
    cells = document.add_table(1, 2).rows[0].cells
    cells[0].text, cells[1].text = "New", "Harbour\tOslo"
    document.save(tmp_path / "a.docx")
    result = run(tmp_path / "a.docx")
    assert result.records[0]["text"] == "In Oslo\n\nNew\n\nHarbour\tOslo"
    assert result.found == [("Oslo", "LOC")] * 2


def test_an_archive_that_expands_too_far_is_refused(run, tmp_path, monkeypatch):
    monkeypatch.setattr("nerx.formats.office.MAX_UNPACKED_BYTES", 1000)
    with zipfile.ZipFile(tmp_path / "a.docx", "w", zipfile.ZIP_DEFLATED) as archive:
        archive.writestr("word/document.xml", " " * 2000)
    assert "limit" in run(tmp_path / "a.docx").err


def test_an_overlong_document_is_refused(run, write, monkeypatch):
    monkeypatch.setattr("nerx.base.files.MAX_DOCUMENT", 1000)
    path = write("a.txt.gz", gzip.compress(b"Oslo\n" * 500))
    assert "over the limit" in run(path).err
    assert len(run(path, "--lines").found) == 500


def test_web_page(run, write):
    page = "<title>T</title><script>Oslo</script><p>New\n <i>Harbour</i> &amp; "
    page += "<b>混</b>凝土<br>x<td>New<td>Harbour"
    result = run(write("a.html", page))
    assert result.records[0]["text"] == "T\n\nNew Harbour & 混凝土\nx\n\nNew\n\nHarbour"
    assert result.found == [("New Harbour", "LOC"), ("混凝土", "LOC")]
