"""The span-ranking network of Lee, He, Lewis and Zettlemoyer (2017)."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, embedding_bag, normalize, relu

from nerx.base.arrays import Ints
from nerx.neural.recurrent.passages import NO_CHAIN, Passage
from nerx.neural.recurrent.reader import Reader

if TYPE_CHECKING:
    from nerx.neural.recurrent.coreference import SpanRanking

_DISTANCES = np.array([1, 2, 3, 4, 5, 8, 16, 32, 64])
_SENTENCES = 5  # further apart than this, all are alike
_LIKENESS = (1.0, 0.95, 0.9, 0.8, 0.7, 0.55, 0.4, 0.25)  # the cosines that have a feature each
_KEPT = 0.3  # spans for each token that survive pruning
_SOURCE_REACH = 50
_TOKENS_AT_ONCE, _MENTIONS_AT_ONCE = 4096, 128  # these bound the memory of a long document


class Output(nn.Module):
    """One domain's last layer."""

    def __init__(self, size: int) -> None:
        super().__init__()
        self.mention, self.pair = nn.Linear(size, 1), nn.Linear(size, 1)


class Ranker(nn.Module):
    """A link's score is the sum of two mention scores and a pair score. No link scores 0."""

    def __init__(self, part: SpanRanking) -> None:
        super().__init__()
        self.reader, self.widest, self.reach = Reader(part), part.widest, part.reach
        size, embedded = part.hidden_size, self.reader.size
        self.attention = nn.Linear(part.state_size, 1)
        # One layer over [first state, last state, head, width], in parts that spans can share.
        self.edges = nn.Linear(part.state_size, 2 * size)
        self.head, self.width = nn.Linear(embedded, size), nn.Embedding(part.widest + 1, size)
        self.mention = nn.Linear(size, size)
        # Likewise over [one span, the other, their product, their likeness, their distance].
        self.sides = nn.Linear(size, 2 * size)
        self.product = nn.Linear(size, size)
        self.likeness = nn.Linear(3 * len(_LIKENESS), size)
        self.distance = nn.Embedding((len(_DISTANCES) + 1) * _SENTENCES, size)
        self.source, self.target = Output(size), Output(size)
        self.dropout = nn.Dropout(part.dropout)
        for table in (self.width, self.distance):
            nn.init.normal_(table.weight, std=0.1)
        self.register_buffer("cosines", torch.tensor(_LIKENESS), False)
        self.to(self.reader.device)

    def loss(self, step: tuple[Passage, bool]) -> Tensor:
        """The negative marginal log-likelihood of the right antecedents, for each mention.

        General text has nested mentions and marks only the linked ones, so there the network
        finds its own among all spans.
        """
        passage, general = step
        output, loss = self.source if general else self.target, 0
        passage = passage.every_span(self.widest) if general else passage
        embedded, states = self.reader(passage.tokens, passage.bounds)
        spans, heads = self._spans(passage, embedded, states)
        mentions = self._mentions(spans, output)
        if general:
            count = max(int(_KEPT * len(passage.tokens)), 1)
            wanted = self.reader.tensor(passage.chains != NO_CHAIN).float()
            loss = binary_cross_entropy_with_logits(mentions, wanted, reduction="sum") / count
            kept = mentions.topk(count).indices.sort().values
            passage = passage.keep(kept.cpu().numpy())
            spans, heads, mentions = spans[kept], heads[kept], mentions[kept]
        reach = _SOURCE_REACH if general else self.reach
        later, earlier = passage.pairs(reach)
        known = spans, self.sides(spans), mentions, self._wording(passage, embedded, heads)
        links = self._links(passage, known, later, earlier, output)
        scores = self._table(links, later, later - earlier, len(spans))

        right, chains = np.zeros(scores.shape, np.bool_), passage.chains
        right[later, later - earlier] = (chains[later] == chains[earlier]) & (
            chains[later] != NO_CHAIN
        )
        right[:, 0] = ~right.any(1)
        allowed = scores.masked_fill(~self.reader.tensor(right), -torch.inf)
        return loss + (scores.logsumexp(1) - allowed.logsumexp(1)).mean()

    @torch.inference_mode()
    def antecedents(self, passage: Passage) -> Ints:
        """Each mention's best antecedent, or itself if it has none."""
        parts = []
        for part in passage.cut(_TOKENS_AT_ONCE):
            embedded, states = self.reader(part.tokens, part.bounds)
            spans, heads = self._spans(part, embedded, states)
            mentions, wording = (
                self._mentions(spans, self.target),
                self._wording(part, embedded, heads),
            )
            parts.append((spans, self.sides(spans), mentions, wording))
        known = tuple(map(torch.cat, zip(*parts, strict=True)))
        best = np.arange(len(passage.firsts))
        for start in range(0, len(best), _MENTIONS_AT_ONCE):
            own = slice(start, start + _MENTIONS_AT_ONCE)
            later, earlier = passage.pairs(self.reach, own)
            links = self._links(passage, known, later, earlier, self.target)
            scores = self._table(links, later - start, later - earlier, len(best[own]))
            best[own] -= scores.argmax(1).cpu().numpy()
        return best

    def _spans(self, passage: Passage, embedded: Tensor, states: Tensor) -> tuple[Tensor, Tensor]:
        """Each span's vector, and its head: its words' embeddings, weighted by attention."""
        tokens, inside = self._words(passage)
        weights = self.attention(states)[tokens, 0].masked_fill(~inside, -torch.inf).softmax(1)
        heads = embedding_bag(tokens, embedded, mode="sum", per_sample_weights=weights)
        opening, closing = self.edges(states).chunk(2, 1)
        spans = opening.index_select(0, self.reader.tensor(passage.firsts))
        spans = spans + closing.index_select(0, tokens[:, 0]) + self.width(inside.sum(1))
        return relu(spans + self.head(self.dropout(heads))), heads

    def _words(self, passage: Passage) -> tuple[Tensor, Tensor]:
        """Each span's tokens from its last one back, padded, and which are no padding."""
        tokens = passage.ends[:, None] - 1 - np.arange(self.widest)
        return self.reader.tensor(tokens.clip(0)), self.reader.tensor(
            tokens >= passage.firsts[:, None]
        )

    def _wording(self, passage: Passage, embedded: Tensor, heads: Tensor) -> Tensor:
        """Unit vectors of each span's head, of all its words, and of its first."""
        tokens, inside = self._words(passage)
        whole = embedding_bag(tokens, embedded, mode="sum", per_sample_weights=inside.float())
        return normalize(
            torch.stack((heads, whole, embedded[self.reader.tensor(passage.firsts)]), 1), dim=2
        )

    def _mentions(self, spans: Tensor, output: Output) -> Tensor:
        return output.mention(relu(self.mention(spans)))[:, 0]

    def _links(
        self,
        passage: Passage,
        known: tuple[Tensor, ...],
        later: Ints,
        earlier: Ints,
        output: Output,
    ) -> Tensor:
        low, high = (earlier.min(), later.max() + 1) if len(later) else (0, 0)
        spans, sides, mentions, wording = (values[low:high] for values in known)
        i, j = self.reader.tensor(later - low), self.reader.tensor(earlier - low)
        sentences = [
            passage.bounds.searchsorted(passage.firsts[k], "right") for k in (later, earlier)
        ]
        distances = _DISTANCES.searchsorted(later - earlier, "right") * _SENTENCES
        distances += np.minimum(sentences[0] - sentences[1], _SENTENCES - 1)
        cosines = torch.einsum("ikd,jkd->ijk", wording, wording)[i, j, :, None]
        likeness = (-(((cosines - self.cosines) / (1.1 - self.cosines) * 3) ** 2)).exp()
        dropped, (own, other) = self.dropout(spans), sides.chunk(2, 1)
        hidden = self.product(dropped.index_select(0, i) * dropped.index_select(0, j))
        hidden = hidden + own.index_select(0, i) + other.index_select(0, j)
        hidden = (
            hidden
            + self.likeness(likeness.flatten(1))
            + self.distance(self.reader.tensor(distances))
        )
        return output.pair(relu(hidden))[:, 0] + mentions[i] + mentions[j]

    def _table(self, links: Tensor, rows: Ints, steps: Ints, count: int) -> Tensor:
        """A row for each mention. Column `k` is its link `k` mentions back, and column 0 none."""
        scores = links.new_full((count, int(steps.max(initial=0)) + 1), -torch.inf)
        scores[:, 0] = 0
        return scores.index_put((self.reader.tensor(rows), self.reader.tensor(steps)), links)
