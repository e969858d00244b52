"""A Hugging Face encoder with random weights, small enough to train in a test."""

import functools
import string
import tempfile

import torch

_FOLDER = tempfile.TemporaryDirectory(prefix="tiny-encoder")
_WORDS = "a large matcha much oolong rooibos sencha the then usual welcome my name is mostly i"


def offline(model):
    """The settings with which a model needs no download."""
    return {"encoder": _encoder()} if model == "poly_encoder" else {}


@functools.cache
def _encoder():
    from transformers import BertConfig, BertModel, BertTokenizer

    signs = string.ascii_lowercase + string.digits + string.punctuation
    tokens = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *signs, *(f"##{s}" for s in signs)]
    vocabulary = {token: n for n, token in enumerate(dict.fromkeys(tokens + _WORDS.split()))}
    config = BertConfig(
        vocab_size=len(vocabulary),
        hidden_size=32,
        num_hidden_layers=2,
        num_attention_heads=2,
        intermediate_size=32,
        max_position_embeddings=128,
    )
    with torch.random.fork_rng():
        torch.manual_seed(0)
        BertModel(config).save_pretrained(_FOLDER.name)
    BertTokenizer(vocab=vocabulary).save_pretrained(_FOLDER.name)
    return _FOLDER.name
