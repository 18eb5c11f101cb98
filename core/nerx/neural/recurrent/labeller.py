"""The BiLSTM-CNN's network, with its optional CRF layer."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn

from nerx.base.arrays import Array, Floats, Ints, bounds_of
from nerx.neural.recurrent.part import Recurrent
from nerx.neural.recurrent.reader import Reader

Sentence = tuple[Array, Ints]  # each token's row, and the index of its tag


class Labeller(nn.Module):
    def __init__(self, part: Recurrent, tags: int, crf: bool) -> None:
        super().__init__()
        self.reader, self.output = Reader(part), nn.Linear(part.state_size, tags)
        self.transitions = nn.Parameter(torch.zeros(tags, tags)) if crf else None
        self.to(self.reader.device)

    def forward(self, tokens: Array, bounds: Ints) -> Tensor:
        return self.output(self.reader(tokens, bounds)[1]).log_softmax(1)

    def score(self, tokens: Array, bounds: Ints) -> Floats:
        if not len(tokens):
            return np.empty((0, self.output.out_features), np.float32)
        with torch.inference_mode():
            return np.asarray(self(tokens, bounds).cpu())

    def loss(self, sentences: Sequence[Sentence]) -> Tensor:
        """The negative log-likelihood of the tags, for each token."""
        tokens, tags = map(np.concatenate, zip(*sentences, strict=True))
        bounds = bounds_of([len(own) for _, own in sentences])
        scores, wanted = self(tokens, bounds), self.reader.tensor(tags)
        loss = nn.functional.nll_loss(scores, wanted, reduction="sum")
        if self.transitions is not None:
            later = self.reader.tensor(np.delete(np.arange(len(tags)), bounds[:-1]))
            loss = loss - self.transitions[wanted[later - 1], wanted[later]].sum()
            loss = loss + log_partition(scores, self.transitions, bounds).sum()
        return loss / len(tags)


def log_partition(scores: Tensor, transitions: Tensor, bounds: Ints) -> Tensor:
    """For each sentence, the log of the summed exponentials of the scores of all its labellings."""
    lengths = np.diff(bounds)
    tokens = bounds[:-1] + np.minimum(np.arange(lengths.max())[:, None], lengths - 1)
    first, *rest = scores[torch.from_numpy(tokens)]
    totals = [first]
    for own in rest:
        totals.append((totals[-1][:, :, None] + transitions).logsumexp(1) + own)
    return torch.stack(totals)[torch.from_numpy(lengths - 1), range(len(lengths))].logsumexp(1)
