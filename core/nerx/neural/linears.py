"""Stand-ins for an encoder's linear layers: one with few weights to learn, and a quick one."""

from collections.abc import Callable
from typing import Any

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
        outputs = _ByteProduct.apply(inputs.flatten(end_dim=-2), self)
        return outputs.unflatten(0, inputs.shape[:-1])


class _ByteProduct(torch.autograd.Function):
    """Gradients pass back in bytes too, so that LoRA can learn around a frozen layer."""

    @staticmethod
    def forward(context: Any, rows: Tensor, layer: Int8) -> Tensor:
        context.layer = layer
        outputs = _times(rows, layer.weights)
        if layer.bias is None:
            return outputs.mul_(layer.scales)
        return torch.addcmul(layer.bias, outputs, layer.scales, out=outputs)

    @staticmethod
    def backward(context: Any, gradients: Tensor) -> tuple[Tensor, None]:
        return _times(gradients * context.layer.scales, context.layer.weights.T), None


def _times(rows: Tensor, weights: Tensor) -> Tensor:
    whole, scales = _bytes(rows)
    return torch._int_mm(whole, weights).to(rows.dtype).mul_(scales)


def _bytes(rows: Tensor) -> tuple[Tensor, Tensor]:
    """The rows as whole numbers, and the scale of each."""
    largest = torch.maximum(rows.amax(1, keepdim=True), -rows.amin(1, keepdim=True))
    scales = largest.clamp_(min=1e-20) / 126
    return (rows / scales).round_().to(torch.int8), scales
