"""On a real cluster of two worker processes, on loopback."""

import os
import signal

import pytest

from nerx.dask import tag_bag, tag_frame
from nerx.formats.texts import TextReader

distributed = pytest.importorskip("distributed")

TEXTS = [f"{number} Tom flew to Oslo on Monday ." for number in range(600)]


@pytest.fixture(scope="module")
def client():
    options = {
        "n_workers": 2,
        "threads_per_worker": 1,
        "host": "127.0.0.1",
        "dashboard_address": None,
    }
    with distributed.LocalCluster(**options) as cluster, distributed.Client(cluster) as client:
        yield client


def test_a_bag(client, toy_model):
    import dask.bag

    bag = dask.bag.from_sequence([{"id": 1, "text": TEXTS[0]}, TEXTS[1]], npartitions=2)
    records = tag_bag(bag, model=toy_model).compute()
    assert records[0]["id"] == 1
    assert [record["spans"][-1]["text"] for record in records] == ["Oslo", "Oslo"]


def test_a_data_frame(client, toy_model):
    import dask.dataframe

    frame = dask.dataframe.from_dict({"note": [TEXTS[0], None], "n": [1, 2]}, npartitions=2)
    rows = tag_frame(frame, "note", model=toy_model).compute()
    assert (rows.spans[0][-1]["text"], rows.spans[1], list(rows.n)) == ("Oslo", [], [1, 2])


def test_every_document_comes_out_once_though_a_worker_is_killed(
    client, cli, toy_model, write, monkeypatch
):
    run = ("run", "--model", toy_model, "--lines", write("a.txt", "\n".join(TEXTS)))
    expected, read, killed = cli(*run).out, TextReader.read, []

    def read_and_kill(*arguments):
        for number, doc in enumerate(read(*arguments)):
            if number == len(TEXTS) // 2:
                killed.append(min(client.run(os.getpid).values()))
                os.kill(killed[0], signal.SIGKILL)
            yield doc

    monkeypatch.setattr("nerx.graph.workers.BATCH_CHARACTERS", 500)
    monkeypatch.setattr(TextReader, "read", read_and_kill)
    result = cli(*run, "--scheduler", client.scheduler.address)
    assert (result.status, result.out, len(killed)) == (0, expected, 1)
