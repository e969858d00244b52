"""Any Hugging Face encoder, by name or folder. No pickle is read, and none of its code is run."""

import json
import os
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from torch import nn
from transformers import AutoConfig, AutoModel, AutoTokenizer
from transformers.utils import logging

from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.research.networks.tokens import Pretrained
from barista_dialogue.understanding.hybrid.encoder import NAME, encoder_folder

_NO_CODE: dict[str, Any] = {"trust_remote_code": False, "attn_implementation": None}
"""A configuration could name a kernel on the hub as its attention."""


def fetch_tokenizer(name: str) -> Pretrained:
    with _fetching(name) as source:
        config = AutoConfig.from_pretrained(source, trust_remote_code=False)
        if config.is_encoder_decoder:
            raise ValueError("it is an encoder and a decoder, not an encoder alone")
        pieces: Any = AutoTokenizer.from_pretrained(source, trust_remote_code=False)
        if len(pieces) <= len(pieces.all_special_ids):
            raise ValueError("it has no tokenizer")
        architecture = json.loads(config.to_json_string())
        saved = {"architecture": architecture, "pieces": pieces.backend_tokenizer.to_str()}
        return Pretrained(json.dumps(saved).encode())


def build_encoder(architecture: dict[str, Any], dropout: float) -> nn.Module:
    """With random weights, so that a checkpoint loads without the original."""
    config = AutoConfig.for_model(**architecture)
    encoder: nn.Module = AutoModel.from_config(config, **_NO_CODE)
    for part in encoder.modules():
        if isinstance(part, nn.Dropout):
            part.p = dropout
    return encoder.float()


def load_weights(encoder: nn.Module, name: str) -> None:
    with _fetching(name) as source:
        original = AutoModel.from_pretrained(source, use_safetensors=True, **_NO_CODE)
        encoder.load_state_dict(original.state_dict())


def freeze(encoder: nn.Module, share: float) -> None:
    """Keep the embeddings and this share of the layers, from the bottom, out of training."""
    stacks = [part for part in encoder.modules() if isinstance(part, nn.ModuleList)]
    if share and stacks:
        encoder.requires_grad_(False)
        layers = max(stacks, key=len)
        for layer in list(layers)[int(share * len(layers)) :]:
            layer.requires_grad_(True)


@contextmanager
def _fetching(name: str) -> Iterator[str]:
    logging.set_verbosity_error()
    logging.disable_progress_bar()
    try:
        yield str(encoder_folder()) if name == NAME else os.path.expanduser(name)  # noqa: PTH111
    except Exception as error:  # the library raises those of the hub, HTTP and each file format
        cause = str(error.__cause__ if isinstance(error, BaristaError) else error).strip()
        raise BaristaError(
            f"cannot load the encoder {name!r}, which must be a Hugging Face name or folder with "
            f"safetensors weights: {next(iter(cause.splitlines()), type(error).__name__)}"
        ) from error
