"""Where networks run, and in which precision."""

import torch


def best_device() -> torch.device:
    """A GPU if there is one. CUDA_VISIBLE_DEVICES chooses it, or hides it."""
    return torch.device("cuda" if torch.cuda.is_available() else "cpu")


def has_bfloat16(device: torch.device) -> bool:
    """Whether the hardware computes in bfloat16. Emulated, it is slower than float32."""
    if device.type == "cuda":
        return bool(torch.cuda.is_bf16_supported(including_emulation=False))
    return bool(torch.cpu._is_avx512_bf16_supported())


def has_int8(device: torch.device) -> bool:
    """Whether this is a processor that multiplies bytes much faster than floats."""
    return device.type == "cpu" and bool(torch.cpu._is_vnni_supported())
