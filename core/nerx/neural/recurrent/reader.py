"""The layers that both networks start with: three embeddings, and a BiLSTM over each sentence."""

import numpy as np
import torch
from torch import Tensor, nn

from nerx.base.arrays import Array, Ints
from nerx.neural.devices import best_device, has_bfloat16
from nerx.neural.recurrent.part import Recurrent
from nerx.neural.recurrent.vocabulary import CASE, CHARACTERS, FLAGS, LEARNT, PRETRAINED
from nerx.neural.windows import by_length

_LETTER_SIZE = 25
_WORD_DROPOUT = 0.1  # of the learnt vectors, which a word that is new to the network lacks
_PADDED_TOKENS = {"cpu": 700, "cuda": 32768}  # in one pass of the BiLSTM


class Spelling(nn.Module):
    """A CNN over a word's characters and their four features."""

    def __init__(self, alphabet: int, size: int, kernel: int) -> None:
        super().__init__()
        self.letters = nn.Embedding(alphabet, _LETTER_SIZE, padding_idx=0)
        self.kernel, self.filters = kernel, nn.Linear(kernel * (_LETTER_SIZE + 4), size)

    def forward(self, characters: Tensor) -> Tensor:
        flags = characters[..., None] >> torch.arange(4, device=characters.device) & 1
        inputs = torch.cat((self.letters(characters // FLAGS), flags), 2)
        padded = nn.functional.pad(inputs, (0, 0, self.kernel // 2, (self.kernel - 1) // 2))
        found = self.filters(padded.unfold(1, self.kernel, 1).flatten(2))
        return found.masked_fill(characters[..., None] == 0, -torch.inf).max(1).values


class Reader(nn.Module):
    def __init__(self, part: Recurrent) -> None:
        super().__init__()
        self.device = best_device()
        table = torch.tensor(part.pretrained.vectors, dtype=torch.float32)
        if len(table):
            table = nn.functional.normalize(table) * table.shape[1] ** 0.5
        else:
            table = torch.zeros(0, part.word_size)
        self.register_buffer("pretrained", nn.functional.pad(table, (0, 0, 1, 0)), False)
        # Training adds to a pretrained vector, so the rows that it never meets need no gradient.
        words, alphabet = part.vocabulary.words, part.vocabulary.alphabet
        self.words = nn.Embedding(len(words) + 1, table.shape[1])
        fresh = [False, *(word not in part.pretrained.rows for word in words)]
        self.words.weight.data *= torch.tensor(fresh)[:, None] * 0.5
        self.case = nn.Embedding(FLAGS, part.case_size) if part.case_size else None
        self.spelling = None
        if part.character_size:
            self.spelling = Spelling(len(alphabet) + 2, part.character_size, part.kernel)
        self.size = table.shape[1] + part.case_size + part.character_size
        # Two one-way LSTMs can read padded rows, which on a CPU is far faster than packed ones.
        self.onward, self.backward = (nn.LSTM(self.size, part.state_size // 2) for _ in range(2))
        self.dropout = nn.Dropout(part.dropout)

    def tensor(self, array: Array) -> Tensor:
        return torch.from_numpy(array).to(self.device, non_blocking=True)

    def precision(self) -> torch.autocast:
        """Where a CPU has bfloat16, that halves the time to train."""
        return torch.autocast("cpu", enabled=self.training and has_bfloat16(self.device))

    def word_vectors(self, rows: Tensor) -> Tensor:
        own = rows[:, LEARNT]
        if self.training:
            own = own * (torch.rand(len(own), device=self.device) > _WORD_DROPOUT)
        return self.pretrained[rows[:, PRETRAINED]] + self.words(own)

    def forward(self, tokens: Array, bounds: Ints) -> tuple[Tensor, Tensor]:
        """Each token's embedding, and its state in the sentence that `bounds` puts it in."""
        whole = np.ascontiguousarray(tokens).view(f"V{tokens.itemsize * tokens.shape[1]}")[:, 0]
        _, distinct, types = np.unique(whole, return_index=True, return_inverse=True)
        rows = self.tensor(tokens[distinct])
        parts = [self.word_vectors(rows)]
        if self.case:
            parts.append(self.case(rows[:, CASE]))
        if self.spelling:
            parts.append(self.spelling(rows[:, CHARACTERS]))
        embedded = torch.cat(parts, 1).index_select(0, self.tensor(types))
        with self.precision():
            states = self._states(self.dropout(embedded), bounds)
        return embedded, self.dropout(states.float())

    def _states(self, inputs: Tensor, bounds: Ints) -> Tensor:
        lengths = np.diff(bounds)
        groups = by_length(lengths.tolist(), _PADDED_TOKENS[self.device.type])
        halves = []
        for lstm, starts, step in ((self.onward, bounds, 1), (self.backward, bounds[1:] - 1, -1)):
            states, places, done = [], np.empty(len(inputs), np.int64), 0
            for group in groups:
                time = np.arange(lengths[group].max())[:, None]
                real = time < lengths[group]
                tokens = starts[group] + step * time * real
                padded = inputs.index_select(0, self.tensor(tokens.ravel()))
                states.append(lstm(padded.unflatten(0, tokens.shape))[0].flatten(end_dim=1))
                places[tokens[real]] = done + np.flatnonzero(real)
                done += tokens.size
            halves.append(torch.cat(states).index_select(0, self.tensor(places)))
        return torch.cat(halves, 1)
