"""Tensors on disk: always safetensors, never a pickle."""

from collections.abc import Mapping
from pathlib import Path
from typing import Any

import msgspec
import torch
from safetensors import SafetensorError, safe_open
from safetensors.torch import save

from nerx.base.errors import NerxError

WEIGHTS = "weights.safetensors"
Tensors = dict[str, torch.Tensor]
Facts = dict[str, Any]  # what goes with the tensors, as JSON: tags, a vocabulary


def learnt(network: torch.nn.Module) -> Tensors:
    """The parameters that training changes."""
    return {name: p for name, p in network.named_parameters() if p.requires_grad}


def halved(tensors: Mapping[str, torch.Tensor]) -> Tensors:
    """Copies in half precision, as models are stored."""
    return {name: t.detach().to("cpu", torch.float16, copy=True) for name, t in tensors.items()}


def restore(network: torch.nn.Module, tensors: Mapping[str, torch.Tensor]) -> None:
    """Put stored values into the learnt parameters, which they must fit exactly."""
    own = learnt(network)
    if {k: v.shape for k, v in own.items()} != {k: v.shape for k, v in tensors.items()}:
        raise NerxError(
            "the stored weights were trained with other sizes than the graph now sets. "
            "Restore those settings, or train anew with `nerx train`."
        )
    network.load_state_dict(tensors, strict=False)


def write_tensors(path: Path, tensors: Mapping[str, torch.Tensor], facts: Facts) -> None:
    plain = {name: tensor.detach().cpu().contiguous() for name, tensor in tensors.items()}
    path.write_bytes(save(plain, {"nerx": msgspec.json.encode(facts).decode()}))


def read_tensors(path: Path) -> tuple[Tensors, Facts]:
    try:
        with safe_open(path, "pt") as file:
            tensors = {name: file.get_tensor(name).clone() for name in file.keys()}  # noqa: SIM118
            return tensors, msgspec.json.decode((file.metadata() or {}).get("nerx", ""))
    except (OSError, SafetensorError, msgspec.DecodeError) as error:
        cause = f"these weights cannot be read ({error}). Restore the file, or train anew."
        raise NerxError(cause, path) from None
