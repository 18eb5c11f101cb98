import pytest

from nerx import NerxError
from nerx.neural.schedule import Schedule

torch = pytest.importorskip("torch")
loop = pytest.importorskip("nerx.neural.loop")


def fit(progress=lambda *_: None, scores=None, data="same", **settings):
    """Fits a line through dropout. Returns its weights, and those at each look at the dev data."""
    schedule, history = Schedule(**{"epochs": 4, "learning_rate": 0.1} | settings), []
    torch.manual_seed(schedule.seed)
    network = torch.nn.Sequential(torch.nn.Dropout(0.3), torch.nn.Linear(3, 1))

    def dev_score():
        history.append(network[1].weight.tolist())
        return scores[len(history) - 1]

    task = loop.Task(
        "Fitting",
        lambda random: torch.tensor(random.normal(size=(5, 4, 3))).float(),
        lambda inputs: (network(inputs)[:, 0] - inputs.sum(1)).square().mean(),
        scores and dev_score,
        [schedule, data],
    )
    loop.train(network, task, schedule, progress)
    return network[1].weight.tolist(), history


@pytest.fixture
def interrupted(monkeypatch, tmp_path):
    """The checkpoint of a run that was stopped in its 13th step."""

    def stop(what, done, total):
        if done == 13:
            raise KeyboardInterrupt

    monkeypatch.setattr(loop, "CHECKPOINT_SECONDS", 0)
    with pytest.raises(KeyboardInterrupt):
        fit(stop)
    (checkpoint,) = tmp_path.rglob("*.safetensors")
    return checkpoint


def test_the_seed_decides_the_run():
    assert fit() == fit() != fit(seed=1)


def test_it_stops_early_and_keeps_the_best_epoch():
    weights, history = fit(scores=[1, 5, 3, 4, 9, 9], epochs=6, patience=2)
    assert len(history) == 4
    assert weights == history[1]


def test_a_resumed_run_ends_as_an_unbroken_one(interrupted):
    steps = []
    resumed = fit(lambda what, done, total: steps.append(done))
    assert steps == list(range(13, 21))
    assert not interrupted.exists()
    assert resumed == fit()


def test_other_data_does_not_resume(interrupted):
    steps = []
    fit(lambda what, done, total: steps.append(done), data="other")
    assert steps[0] == 1


def test_a_damaged_checkpoint_is_passed_over(interrupted, caplog):
    interrupted.write_bytes(interrupted.read_bytes()[:50])
    assert fit() == fit()
    assert "starts afresh" in caplog.text


def test_divergence_is_reported():
    with pytest.raises(NerxError, match="lower 'learning_rate'"):
        fit(learning_rate=1e30)
