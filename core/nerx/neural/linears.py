"""Stand-ins for an encoder's linear layers: one with few weights to learn, and a quick one."""

from collections.abc import Callable
from typing import Any

import numpy as np
import torch
from torch import Tensor, nn

from nerx.base.arrays import Array, Floats
from nerx.base.kernels import kernel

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
        weights, self.scales = _bytes(base.weight, np.ones(base.in_features, np.float32))
        self.weights = weights.T.contiguous()
        self.bias = np.zeros_like(self.scales) if base.bias is None else base.bias.detach().numpy()

    def forward(self, inputs: Tensor) -> Tensor:
        outputs = _ByteProduct.apply(inputs.flatten(end_dim=-2), self)
        return outputs.unflatten(0, inputs.shape[:-1])


class _ByteProduct(torch.autograd.Function):
    """Gradients pass back in bytes too, so that LoRA can learn around a frozen layer."""

    @staticmethod
    def forward(context: Any, rows: Tensor, layer: Int8) -> Tensor:
        context.layer, context.ones = layer, np.ones(rows.shape[1], np.float32)
        return _product(rows, context.ones, layer.weights, layer.scales, layer.bias)

    @staticmethod
    def backward(context: Any, gradients: Tensor) -> tuple[Tensor, None]:
        layer, ones = context.layer, context.ones
        return _product(gradients, layer.scales, layer.weights.T, ones, 0 * ones), None


def _product(rows: Tensor, before: Floats, weights: Tensor, after: Floats, bias: Floats) -> Tensor:
    """`(rows * before) @ weights * after + bias`"""
    whole, scales = _bytes(rows, before)
    outputs = torch.empty(len(rows), len(after))
    torch._int_mm(whole, weights, out=outputs.view(torch.int32))
    _rescale(outputs.numpy().ravel(), scales, after, bias)
    return outputs


def _bytes(rows: Tensor, factors: Floats) -> tuple[Tensor, Floats]:
    """The rows times `factors` as whole numbers, and the scale of each."""
    whole = torch.empty(rows.shape, dtype=torch.int8)
    scales = _quantise(whole.numpy().ravel(), rows.detach().contiguous().numpy(), factors)
    return whole, scales


# Each of these takes one pass over the numbers, where torch would take several.
@kernel
def _quantise(cells: Array, rows: Floats, factors: Floats) -> Floats:
    whole, scales = cells.reshape(rows.shape), np.empty(len(rows), np.float32)
    sizes = np.empty(len(factors), np.float32)
    bits = sizes.view(np.int32)  # ordered as the sizes are, and with a maximum that vectorises
    for row in range(len(rows)):
        largest = np.int32(0)
        for at in range(len(factors)):
            sizes[at] = abs(rows[row, at] * factors[at])
        for at in range(len(factors)):
            largest = max(largest, bits[at])
        bits[0] = largest
        scales[row] = max(sizes[0], np.float32(1e-20)) / np.float32(126)
        step = np.float32(1) / scales[row]
        for at in range(len(factors)):
            whole[row, at] = np.int32(np.rint(rows[row, at] * factors[at] * step))
    return scales


@kernel
def _rescale(cells: Floats, scales: Floats, factors: Floats, bias: Floats) -> None:
    """In place: the cells hold the bits of whole numbers at first."""
    outputs = cells.reshape(len(scales), len(factors))
    for row in range(len(scales)):
        scale = scales[row]
        for at in range(len(factors)):
            whole = np.float32(outputs[row, at]).view(np.int32)
            outputs[row, at] = np.float32(whole) * scale * factors[at] + bias[at]
