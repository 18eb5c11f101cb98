"""The transformer backend's network: an encoder, and a head on the graph's own tokens."""

from collections.abc import Sequence

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import gelu
from torch.nn.utils.rnn import pad_sequence

from nerx.base.arrays import Floats, Ints
from nerx.neural.devices import best_device, has_bfloat16, has_int8
from nerx.neural.encoders import layer_of
from nerx.neural.linears import Int8, LowRank, replace_modules
from nerx.neural.storage import learnt
from nerx.neural.windows import PLACES, Window, by_length

_HEAD_WIDTH = 256
_TAGGING_SUBWORDS = {"cpu": 1024, "cuda": 16384}  # in one pass


class Head(nn.Module):
    """Scores a token from its first and last subword, its place in them, and its neighbours."""

    def __init__(self, width: int, tags: int) -> None:
        super().__init__()
        self.subwords = nn.Linear(2 * width, _HEAD_WIDTH)
        self.places = nn.Embedding(PLACES * PLACES, _HEAD_WIDTH)
        self.neighbours = nn.Linear(3 * _HEAD_WIDTH, _HEAD_WIDTH)
        self.output = nn.Linear(_HEAD_WIDTH, tags)
        self.dropout = nn.Dropout(0.1)
        nn.init.normal_(self.places.weight, std=0.2)

    def forward(self, states: Tensor, anchors: Tensor, real: Tensor) -> Tensor:
        windows = torch.arange(len(states), device=states.device)[:, None, None]
        vectors = self.subwords(self.dropout(states)[windows, anchors[..., :2]].flatten(2))
        vectors = gelu(vectors + self.places(anchors[..., 2] * PLACES + anchors[..., 3]))
        padded = nn.functional.pad(vectors * real[..., None], (0, 0, 1, 1))
        around = torch.cat((padded[:, :-2], vectors, padded[:, 2:]), 2)[real]
        return self.output(self.dropout(vectors[real] + gelu(self.neighbours(around))))


class Classifier(nn.Module):
    """With `rank` 0 the encoder's own weights learn. Its lowest `frozen` layers never do."""

    def __init__(self, encoder: nn.Module, tags: int, rank: int, frozen: int) -> None:
        super().__init__()
        self.encoder, self.head = encoder, Head(encoder.config.hidden_size, tags)
        self.device, self.mixed = best_device(), False

        def learns(name: str) -> bool:
            return (layer := layer_of(name)) is not None and layer >= frozen

        for name, parameter in encoder.named_parameters():
            parameter.requires_grad = not rank and (learns(name) or not frozen)
        if rank:
            replace_modules(
                encoder,
                lambda name, module: (
                    LowRank(module, rank)
                    if isinstance(module, nn.Linear) and learns(name)
                    else None
                ),
            )

    def for_training(self) -> None:
        """Where a lower precision is fast, only the weights that learn stay in the full one."""
        self.mixed = has_bfloat16(self.device) and not has_int8(self.device)
        if has_int8(self.device):
            self._freeze_in_bytes()
        elif self.mixed:
            for name in dict(self.named_parameters()).keys() - learnt(self).keys():
                parameter = self.get_parameter(name)
                parameter.data = parameter.data.bfloat16()
        self.to(self.device)

    def for_tagging(self, precision: str) -> None:
        self.eval().requires_grad_(False)
        replace_modules(self, lambda _, old: old.merged() if isinstance(old, LowRank) else None)
        if precision == "auto":
            floats = "bfloat16" if has_bfloat16(self.device) else "float32"
            precision = "int8" if has_int8(self.device) else floats
        self.to(self.device, torch.bfloat16 if precision == "bfloat16" else torch.float32)
        if precision == "int8" and self.device.type == "cpu":
            self._freeze_in_bytes()

    def forward(self, windows: Sequence[Window]) -> Tensor:
        """Log probabilities, with a row for each token of the windows in turn."""
        padding = self.encoder.config.pad_token_id or 0
        subwords, attended = self._padded([window.subwords for window in windows], padding)
        anchors, real = self._padded([window.anchors for window in windows], 0)
        with torch.autocast(self.device.type, torch.bfloat16, self.mixed):
            states = self.encoder(input_ids=subwords, attention_mask=attended.long())[0]
            scores = self.head(states, anchors, real)
        return scores.float().log_softmax(1)

    def loss(self, examples: Sequence[tuple[Window, Ints]]) -> Tensor:
        windows, tags = zip(*examples, strict=True)
        wanted = torch.from_numpy(np.concatenate(tags)).to(self.device)
        return nn.functional.nll_loss(self(windows), wanted)

    def score(self, windows: Sequence[Window], tokens: int) -> Floats:
        scores = np.empty((tokens, self.head.output.out_features), np.float32)
        lengths = [len(window.subwords) for window in windows]
        with torch.inference_mode():
            for indices in by_length(lengths, _TAGGING_SUBWORDS[self.device.type]):
                group = [windows[index] for index in indices]
                scores[np.r_[tuple(window.tokens for window in group)]] = self(group).cpu().numpy()
        return scores

    def _freeze_in_bytes(self) -> None:
        replace_modules(
            self.encoder,
            lambda _, old: (
                Int8(old) if type(old) is nn.Linear and not old.weight.requires_grad else None
            ),
        )

    def _padded(self, rows: Sequence[Ints], padding: int) -> tuple[Tensor, Tensor]:
        """The rows as one tensor, and a mask of what is not padding."""
        table = pad_sequence(list(map(torch.from_numpy, rows)), True, padding)
        real = torch.arange(table.shape[1]) < torch.tensor(list(map(len, rows)))[:, None]
        return table.to(self.device), real.to(self.device)
