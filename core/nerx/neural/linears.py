"""Stand-ins for an encoder's linear layers: one to train cheaply, one to tag quickly."""

from collections.abc import Callable

import torch
from torch import Tensor, nn

_LORA_ALPHA = 32


def replace_modules(network: nn.Module, swap: Callable[[str, nn.Module], nn.Module | None]) -> None:
    """Put in each module's place what `swap` makes of its name and itself, unless that is None."""
    for name, module in list(network.named_modules()):
        if (new := swap(name, module)) is not None:
            network.set_submodule(name, new)


class LowRank(nn.Module):
    """LoRA (Hu et al. 2021): a frozen layer, plus a learnt change of low rank."""

    def __init__(self, base: nn.Linear, rank: int) -> None:
        super().__init__()
        self.base, self.scale = base, _LORA_ALPHA / rank
        bound = base.in_features**-0.5
        self.down = nn.Parameter(torch.empty(base.in_features, rank).uniform_(-bound, bound))
        self.up = nn.Parameter(torch.zeros(rank, base.out_features))

    def forward(self, inputs: Tensor) -> Tensor:
        rows = inputs.flatten(end_dim=-2)
        outputs = torch.addmm(self.base(rows), rows @ self.down * self.scale, self.up)
        return outputs.unflatten(0, inputs.shape[:-1])

    def merged(self) -> nn.Linear:
        """One plain layer, so that the change costs nothing in tagging."""
        self.base.weight.data = self.base.weight.addmm(self.up.T, self.down.T, alpha=self.scale)
        return self.base


class Int8(nn.Module):
    """Multiplies in bytes. Each token has its own scale, so its neighbours cannot change it."""

    def __init__(self, base: nn.Linear) -> None:
        super().__init__()
        weights, scales = _bytes(base.weight)
        self.weights, self.scales, self.bias = weights.T.contiguous(), scales.T, base.bias

    def forward(self, inputs: Tensor) -> Tensor:
        rows, scales = _bytes(inputs.flatten(end_dim=-2))
        outputs = torch._int_mm(rows, self.weights).to(inputs.dtype).mul_(scales).mul_(self.scales)
        if self.bias is not None:
            outputs += self.bias
        return outputs.unflatten(0, inputs.shape[:-1])


def _bytes(rows: Tensor) -> tuple[Tensor, Tensor]:
    """The rows as whole numbers, and the scale of each."""
    scales = rows.abs().amax(1, keepdim=True).clamp_(min=1e-6) / 126
    return (rows / scales).round_().to(torch.int8), scales
