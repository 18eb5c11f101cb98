"""The span-ranking network of Lee, He, Lewis and Zettlemoyer (2017)."""

from __future__ import annotations

from typing import TYPE_CHECKING

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, embedding_bag, normalize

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
        spans, attention = self._spans(passage, embedded, states)
        mentions = self._mentions(spans, output)
        if general:
            count = max(int(_KEPT * len(passage.tokens)), 1)
            wanted = self.reader.tensor(passage.chains != NO_CHAIN).float()
            loss = binary_cross_entropy_with_logits(mentions, wanted, reduction="sum") / count
            kept = mentions.topk(count).indices.sort().values
            passage = passage.keep(kept.cpu().numpy())
            spans, attention, mentions = spans[kept], attention[kept], mentions[kept]
        reach = _SOURCE_REACH if general else self.reach
        later, earlier = passage.pairs(reach)
        known = spans, mentions, self._wording(passage, embedded, attention)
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
            spans, attention = self._spans(part, embedded, states)
            mentions, wording = (
                self._mentions(spans, self.target),
                self._wording(part, embedded, attention),
            )
            parts.append((spans, mentions, wording))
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
        """Each span's vector, and the attention that makes a head of its words' embeddings."""
        tokens, inside = self._words(passage)
        weights = self.attention(states).index_select(0, tokens.flatten()).view_as(tokens)
        weights = weights.masked_fill(~inside, -torch.inf).softmax(1)
        with self.reader.precision():
            edges, words = self.edges(states), self.head(self.dropout(embedded))
        opening, closing = edges.float().chunk(2, 1)
        spans = _sum(words.float(), tokens, weights) + self.width(inside.sum(1))
        spans += opening.index_select(0, self.reader.tensor(passage.firsts))
        spans += closing.index_select(0, tokens[:, 0])
        return spans.relu_(), weights

    def _words(self, passage: Passage) -> tuple[Tensor, Tensor]:
        """Each span's tokens from its last one back, padded, and which are no padding."""
        tokens = passage.ends[:, None] - 1 - np.arange(self.widest)
        inside = tokens >= passage.firsts[:, None]
        return self.reader.tensor(tokens.clip(0)), self.reader.tensor(inside)

    def _wording(self, passage: Passage, embedded: Tensor, attention: Tensor) -> Tensor:
        """Unit vectors of each span's head, of all its words, and of its first."""
        tokens, inside = self._words(passage)
        head, whole = (_sum(embedded, tokens, weights) for weights in (attention, inside.float()))
        first = embedded[self.reader.tensor(passage.firsts)]
        return normalize(torch.stack((head, whole, first), 1), dim=2)

    def _mentions(self, spans: Tensor, output: Output) -> Tensor:
        with self.reader.precision():
            return output.mention(self.mention(spans).relu_())[:, 0].float()

    def _links(
        self,
        passage: Passage,
        known: tuple[Tensor, ...],
        later: Ints,
        earlier: Ints,
        output: Output,
    ) -> Tensor:
        low, high = (earlier.min(), later.max() + 1) if len(later) else (0, 0)
        spans, mentions, wording = (values[low:high] for values in known)
        i, j = self.reader.tensor(later - low), self.reader.tensor(earlier - low)
        sentences = [
            passage.bounds.searchsorted(passage.firsts[k], "right") for k in (later, earlier)
        ]
        distances = _DISTANCES.searchsorted(later - earlier, "right") * _SENTENCES
        distances += np.minimum(sentences[0] - sentences[1], _SENTENCES - 1)
        cosines = torch.einsum("ikd,jkd->ijk", wording, wording)[i, j, :, None]
        likeness = (-(((cosines - self.cosines) / (1.1 - self.cosines) * 3) ** 2)).exp()
        with self.reader.precision():
            own, other = self.sides(spans).chunk(2, 1)
            dropped = self.dropout(spans).to(own.dtype)
            hidden = self.product(dropped.index_select(0, i) * dropped.index_select(0, j))
            hidden += own.contiguous().index_select(0, i)
            hidden += other.contiguous().index_select(0, j)
            hidden += self.likeness(likeness.flatten(1))
            hidden += self.distance.weight.to(own.dtype).index_select(
                0, self.reader.tensor(distances)
            )
            return output.pair(hidden.relu_())[:, 0] + mentions[i] + mentions[j]

    def _table(self, links: Tensor, rows: Ints, steps: Ints, count: int) -> Tensor:
        """A row for each mention. Column `k` is its link `k` mentions back, and column 0 none."""
        scores = links.new_full((count, int(steps.max(initial=0)) + 1), -torch.inf)
        scores[:, 0] = 0
        return scores.index_put((self.reader.tensor(rows), self.reader.tensor(steps)), links)


def _sum(vectors: Tensor, tokens: Tensor, weights: Tensor) -> Tensor:
    return embedding_bag(tokens, vectors, mode="sum", per_sample_weights=weights)
