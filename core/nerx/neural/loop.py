"""The training loop of every network: seeded, stopped early, and resumed after an interruption."""

import hashlib
import math
import os
import time
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Generic, TypeVar

import numpy as np
import torch

from nerx.base.errors import NerxError, log
from nerx.base.files import replacing
from nerx.models.tags import spans_from_tags
from nerx.neural.schedule import Schedule
from nerx.neural.storage import Tensors, learnt, read_tensors, restore, write_tensors
from nerx.text.batch import Batch
from nerx.text.nodes import Progress

Step = TypeVar("Step")
CHECKPOINT_SECONDS = 60.0


@dataclass
class Task(Generic[Step]):
    """What a network is to learn."""

    name: str  # for the progress bar
    steps: Callable[[np.random.Generator], Sequence[Step]]  # one epoch's, drawn anew each time
    loss: Callable[[Step], torch.Tensor]
    dev_score: Callable[[], float] | None  # higher is better; without it the last epoch is kept
    identity: Iterable[object]  # settings and data: a run resumes only where their reprs are equal


@dataclass
class _Position:
    epoch: int = 0
    step: int = 0  # within the epoch
    best_epoch: int = 0
    best_score: float | None = None


def train(
    network: torch.nn.Module,
    task: Task[Step],
    schedule: Schedule,
    progress: Progress,
    rates: Mapping[str, float] | None = None,
) -> None:
    """Train the parameters that require gradients, and leave the best in place, ready to tag.

    Seed torch before making the network. `rates` gives some of its children, by name, a learning
    rate of their own.
    """
    run = _Run(network, schedule, rates or {}, _checkpoint_path(task))
    at = run.resume()
    while at.epoch < schedule.epochs and at.epoch - at.best_epoch <= schedule.patience:
        steps = task.steps(np.random.default_rng([schedule.seed, at.epoch]))
        network.train()
        while at.step < len(steps):
            # A seed for each step gives a resumed run the dropout of an unbroken one.
            torch.manual_seed(hash((schedule.seed, at.epoch, at.step)))
            done = (at.epoch + (at.step + 0.5) / len(steps)) / schedule.epochs
            run.descend(task.loss(steps[at.step]), schedule.rate_factor(done))
            at.step += 1
            progress(task.name, at.epoch * len(steps) + at.step, schedule.epochs * len(steps))
            run.save_now_and_then(at)
        network.eval()
        with torch.no_grad():
            score = task.dev_score() if task.dev_score else None
        if score is not None:
            log.info("%s, epoch %d: %.1f on the dev data.", task.name, at.epoch + 1, score)
        # A network that finds nothing yet has not begun to overfit.
        if score is None or not at.best_score or score >= at.best_score:
            at.best_epoch, at.best_score = at.epoch, score
            run.best = {k: v.detach().clone() for k, v in learnt(network).items()}
        at.epoch, at.step = at.epoch + 1, 0
    restore(network, run.best)
    run.path.unlink(missing_ok=True)


def span_f1(batches: Sequence[Batch], tags: Iterable[Sequence[str]]) -> float:
    """A tagger's dev score: the F1 of the spans in a tag for each token of each batch."""
    right = total = 0
    for batch, own in zip(batches, tags, strict=True):
        found = spans_from_tags(own)
        right += len(set(found) & set(batch.gold))
        total += len(found) + len(batch.gold)
    return 200 * right / max(total, 1)


def _checkpoint_path(task: Task[Step]) -> Path:
    digest = hashlib.sha256(task.name.encode())
    for thing in task.identity:
        digest.update(ascii(thing).encode())
    cache = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache")
    return cache / "nerx" / "runs" / f"{digest.hexdigest()[:32]}.safetensors"


class _Run:
    """The optimiser and the best weights so far, with their checkpoint."""

    def __init__(
        self, network: torch.nn.Module, schedule: Schedule, rates: Mapping[str, float], path: Path
    ) -> None:
        self.network, self.path, self.parameters = network, path, learnt(network)
        groups: dict[float, list[torch.Tensor]] = {}
        for name, parameter in self.parameters.items():
            rate = rates.get(name.partition(".")[0], schedule.learning_rate)
            groups.setdefault(rate, []).append(parameter)
        self.optimiser = torch.optim.AdamW(
            [{"params": group, "full_rate": rate} for rate, group in groups.items()],
            betas=(0.9, 0.98),
            weight_decay=schedule.weight_decay,
            fused=True,
        )
        self.best: Tensors = {}
        self.saved_at = time.monotonic()

    def descend(self, loss: torch.Tensor, rate_factor: float) -> None:
        if not loss.isfinite():
            self.path.unlink(missing_ok=True)
            raise NerxError("training diverged. Set a lower 'learning_rate'.")
        for group in self.optimiser.param_groups:
            group["lr"] = group["full_rate"] * rate_factor
        loss.backward()
        torch.nn.utils.clip_grad_norm_(self.parameters.values(), 1.0, foreach=True)
        self.optimiser.step()
        self.optimiser.zero_grad()

    def save_now_and_then(self, at: _Position) -> None:
        if time.monotonic() - self.saved_at < CHECKPOINT_SECONDS:
            return
        tensors = {f"now/{name}": value for name, value in self.parameters.items()}
        tensors |= {f"best/{name}": value for name, value in self.best.items()}
        for name, parameter in self.parameters.items():
            moments = self.optimiser.state.get(parameter, {})
            tensors |= {f"{kind}/{name}": value for kind, value in moments.items()}
        try:
            with replacing(self.path) as draft:
                write_tensors(draft, tensors, asdict(at))
            self.saved_at = time.monotonic()
        except NerxError as error:
            log.warning("%s Training goes on, but cannot be resumed.", error)
            self.saved_at = math.inf

    def resume(self) -> _Position:
        if not self.path.is_file():
            return _Position()
        try:
            tensors, position = read_tensors(self.path)
        except NerxError:
            log.warning("%s: this checkpoint is damaged, so training starts afresh.", self.path)
            return _Position()
        now: Tensors = {}
        for key, value in tensors.items():
            kind, _, name = key.partition("/")
            if kind in ("now", "best"):
                (now if kind == "now" else self.best)[name] = value
            else:
                parameter = self.parameters[name]
                self.optimiser.state[parameter][kind] = value.to(parameter.device)
        restore(self.network, now)
        log.info("Resuming in epoch %d, from %s.", position["epoch"] + 1, self.path)
        return _Position(**position)
