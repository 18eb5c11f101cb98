import json
import os
import signal
import subprocess
import sys
import time

import pytest

TEXT = "Ines Duarte flew to Lake Tana on Monday ."
COMMAND = [sys.executable, "-m", "nerx", "run", "--plugin", "nerx"]


def test_labels_and_scores_filter_spans(cli, toy_model, write):
    run = ("run", "--model", toy_model, "--text", TEXT, "--gazetteer", write("DAY.txt", "Monday"))
    assert cli(*run, "--labels", "LOC,DAY").found == [("Lake Tana", "LOC"), ("Monday", "DAY")]
    assert cli(*run, "--min-score", "1").found[-1] == ("Monday", "DAY")
    assert len(cli(*run, "--min-score", "1").found) < len(cli(*run).found)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        (["--plugin", "persain"], "Did you mean 'persian'?"),
        (["--plugin", "nerx", "--profile", "none"], "Choose from: crf, default"),
        (["--plugin", "nerx", "absent.txt"], "absent.txt: there is no such file"),
        (["--plugin", "nerx", "--labels", "X"], "unknown label 'X'"),
        (["--plugin", "nerx", "--encoding", "klingon"], "unknown encoding"),
        (["--model", "absent"], "manifest.json"),
        ([], "name a plugin"),
    ],
)
def test_a_mistake_gives_one_line_and_exit_code_2(cli, arguments, message):
    result = cli("run", *arguments, stdin="a")
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert message in result.err


def test_messages_cannot_drive_the_terminal(cli):
    assert "\x1b" not in cli("run", "--plugin", "\x1b[2J").err


def test_an_output_file_survives_a_failed_run(cli, write):
    output = write("out/result.jsonl", "earlier")
    inputs = [write("a.txt", "word " * 30_000), write("b.bin", b"\0\1")]
    assert cli("run", "--plugin", "nerx", *inputs, "-o", output).status == 2
    assert [(path.name, path.read_text()) for path in output.parent.iterdir()] == [
        (output.name, "earlier")
    ]


@pytest.mark.skipif(not os.path.exists("/dev/full"), reason="needs a full device")  # noqa: PTH110
def test_a_full_disk_is_reported():
    result = subprocess.run(
        [*COMMAND, "--text", "a", "-o", "/dev/full"], capture_output=True, text=True
    )
    assert result.returncode == 2
    assert "No space left" in result.stderr
    assert "Traceback" not in result.stderr


@pytest.mark.parametrize("how", [signal.SIGINT, signal.SIGKILL])
def test_a_stopped_run_leaves_the_earlier_file(write, how):
    output = write("out/result.jsonl", "earlier")
    with subprocess.Popen(
        [*COMMAND, "--lines", "-o", output],
        stdin=subprocess.PIPE,
        stderr=subprocess.PIPE,
        preexec_fn=lambda: signal.signal(
            signal.SIGINT, signal.SIG_DFL
        ),  # a shell's job may ignore it
    ) as run:
        run.stdin.write(b"some words on a line\n" * 100_000)
        for _ in range(600):
            if any(path.stat().st_size for path in output.parent.glob(".*/*")):
                break
            time.sleep(0.05)
        run.send_signal(how)
        assert run.stderr.read() == b""
        assert run.wait() == (130 if how == signal.SIGINT else -how)
    assert output.read_text() == "earlier"
    assert list(output.parent.glob("*.jsonl")) == [output]


def test_a_closed_pipe_ends_quietly(write):
    path = write("a.txt", "some words on a line\n" * 20_000)
    with subprocess.Popen(
        [*COMMAND, "--lines", path], stdout=subprocess.PIPE, stderr=subprocess.PIPE
    ) as run:
        assert json.loads(run.stdout.readline())["text"] == "some words on a line"
        run.stdout.close()
        assert (run.stderr.read(), run.wait()) == (b"", 0)


def test_jobs_change_nothing(cli, toy_model, write, monkeypatch):
    monkeypatch.setattr("nerx.graph.workers.BATCH_CHARACTERS", 500)
    path = write("a.txt", "".join(f"{number} {TEXT}\n" for number in range(300)))
    run = ("run", "--model", toy_model, "--lines", path, "--format", "csv")
    assert cli(*run, "--jobs", 2).out == cli(*run).out != ""
