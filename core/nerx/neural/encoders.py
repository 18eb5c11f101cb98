"""Getting a Hugging Face encoder, from a folder, the cache or the hub."""

import hashlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

import torch
from safetensors import SafetensorError
from transformers import AutoConfig, AutoModel, AutoTokenizer
from transformers.utils import logging

from nerx.base.errors import NerxError, log

# Dropout inside the encoder is slow on a CPU, and buys little in a few epochs.
_DROPOUTS = ("attention_probs_dropout_prob", "attention_dropout", "hidden_dropout_prob", "dropout")
_FAULTS = (OSError, ValueError, SafetensorError)


def load_encoder(name: str, layers: int | None) -> tuple[torch.nn.Module, Any]:
    """The encoder's lowest `layers`, and its tokenizer. Once cached, it needs no network."""
    try:
        with _quiet(bars=False):
            return _load(name, layers, local_files_only=True)
    except _FAULTS as error:
        if Path(name).is_dir():
            raise NerxError(
                f"this is no whole encoder ({_gist(error)}). Name a folder with config.json, "
                "model.safetensors and the tokenizer's files.",
                name,
            ) from error
    log.info("Downloading the encoder %s, which is needed only once.", name)
    try:
        with _quiet(bars=True):
            return _load(name, layers, local_files_only=False)
    except _FAULTS as error:
        raise NerxError(
            f"the encoder '{name}' is no folder, is not in the Hugging Face cache, and could not "
            f"be downloaded ({_gist(error)}). Check the name and the connection. For a machine "
            f"without one, run `hf download {name}` elsewhere and copy the cache (HF_HOME), "
            "or set 'encoder' to a folder with a copy."
        ) from error


def layer_of(name: str) -> int | None:
    """The number of the layer that a module or parameter is in, by its dotted name."""
    return next((int(part) for part in name.split(".") if part.isdigit()), None)


def fingerprint(encoder: torch.nn.Module) -> str:
    """Tells encoders apart, wherever they were loaded from."""
    matrix = next(p for k, p in encoder.named_parameters() if layer_of(k) == 0 and p.dim() == 2)
    return hashlib.sha256(matrix.detach().bfloat16().float().numpy().tobytes()).hexdigest()[:16]


def _load(name: str, layers: int | None, **options: bool) -> tuple[torch.nn.Module, Any]:
    options["trust_remote_code"] = False
    config = AutoConfig.from_pretrained(name, **options)
    config.num_hidden_layers = min(layers or config.num_hidden_layers, config.num_hidden_layers)
    config.update({key: 0.0 for key in _DROPOUTS if hasattr(config, key)})
    encoder = AutoModel.from_pretrained(
        name,
        config=config,
        use_safetensors=True,
        dtype=torch.float32,
        attn_implementation="eager",  # on sentences, the fused CPU kernel learns 4 times as slowly
        **options,
    )
    tokenizer = AutoTokenizer.from_pretrained(name, **options)
    # Without its files, Transformers makes up a tokenizer that knows only the special tokens.
    if not tokenizer.is_fast or len(tokenizer) <= len(tokenizer.all_special_ids) + 1:
        raise ValueError("it has no tokenizer.json")
    return encoder, tokenizer


@contextmanager
def _quiet(*, bars: bool) -> Iterator[None]:
    """Transformers would list each weight of the layers and heads that are left out on purpose."""
    verbosity, had_bars = logging.get_verbosity(), logging.is_progress_bar_enabled()
    logging.set_verbosity_error()
    if had_bars and not bars:
        logging.disable_progress_bar()
    try:
        yield
    finally:
        logging.set_verbosity(verbosity)
        if had_bars and not bars:
            logging.enable_progress_bar()


def _gist(error: Exception) -> str:
    return str(error).strip().partition("\n")[0].rstrip(".")
