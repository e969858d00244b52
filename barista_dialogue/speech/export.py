"""Writes a Whisper checkpoint as two ONNX graphs with 8-bit weights.

The graphs are built from the weights, since a traced model would keep what makes Whisper slow on a
CPU: this encoder takes any of its window's frames, and this decoder takes a tree of tokens, so that
the hypotheses of a search share their prompt and their view of the sound.
"""

import json
from collections.abc import Mapping
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from numpy.typing import NDArray
from onnx import TensorProto, helper, numpy_helper
from safetensors.numpy import load_file

from barista_dialogue.speech import adapter

_HEAD_WIDTH = 64
_LARGEST_WEIGHT = 63
"""Seven bits: without VNNI, x86 adds pairs of products in 16 bits, which eight would overflow."""


def export(checkpoint: Path, out: Path) -> None:
    """Write encoder.onnx and decoder.onnx."""
    config = json.loads((checkpoint / "config.json").read_bytes())
    weights = load_file(checkpoint / "model.safetensors")
    weights |= {name: weights[name] + one for name, one in adapter.changes(checkpoint).items()}
    onnx.save(_encoder(_Graph(weights, config["d_model"]), config), out / "encoder.onnx")
    onnx.save(_decoder(_Graph(weights, config["d_model"]), config), out / "decoder.onnx")


def _encoder(graph: "_Graph", config: Mapping[str, Any]) -> onnx.ModelProto:
    """From a spectrogram to the keys and values that each layer of the decoder attends to."""
    x = graph.input("features", TensorProto.FLOAT, 1, config["num_mel_bins"], "frames")
    for stride in (1, 2):
        kernel = graph.weights_of(f"encoder.conv{stride}")
        x = graph.op("Gelu", graph.op("Conv", x, *kernel, pads=[1, 1], strides=[stride]))
    x = graph.op("Transpose", graph.op("Squeeze", x, graph.integers(0)))
    places = graph.constant(graph.weight("encoder.embed_positions.weight"))
    positions = graph.input("positions", TensorProto.INT64, "heard")
    shares = graph.input("shares", TensorProto.FLOAT, "heard")
    x = graph.op("Add", x, graph.op("Gather", places, positions))
    for index in range(config["encoder_layers"]):
        layer = f"encoder.layers.{index}"
        normal = graph.norm(x, f"{layer}.self_attn_layer_norm")
        keys, values = graph.keys_and_values(normal, f"{layer}.self_attn")
        x = graph.op("Add", x, graph.attend(normal, keys, values, f"{layer}.self_attn", shares))
        x = graph.feed_forward(x, layer)
    x = graph.norm(x, "encoder.layer_norm")
    layers = (f"decoder.layers.{index}.encoder_attn" for index in range(config["decoder_layers"]))
    return graph.model([part for layer in layers for part in graph.keys_and_values(x, layer)])


def _decoder(graph: "_Graph", config: Mapping[str, Any]) -> onnx.ModelProto:
    """From new tokens to the logits after those at `rows`, and the cache with the tokens added."""
    tokens = graph.input("tokens", TensorProto.INT64, "new")
    positions = graph.input("positions", TensorProto.INT64, "new")
    mask = graph.input("mask", TensorProto.FLOAT, "new", "all")
    rows = graph.input("rows", TensorProto.INT64, "rows")
    shares = graph.input("shares", TensorProto.FLOAT, "heard")
    words = graph.weight("decoder.embed_tokens.weight")
    places = graph.constant(graph.weight("decoder.embed_positions.weight"))
    x = graph.op("Gather", graph.constant(words.astype(np.float16)), tokens)
    x = graph.op("Cast", x, to=TensorProto.FLOAT)
    x = graph.op("Add", x, graph.op("Gather", places, positions))
    cache = []
    for index in range(config["decoder_layers"]):
        layer = f"decoder.layers.{index}"
        normal = graph.norm(x, f"{layer}.self_attn_layer_norm")
        keys, values = graph.keys_and_values(normal, f"{layer}.self_attn")
        old_keys, old_values = graph.cache_inputs("past", index)
        keys = graph.op("Concat", old_keys, keys, axis=1)
        values = graph.op("Concat", old_values, values, axis=1)
        cache += [keys, values]
        x = graph.op("Add", x, graph.attend(normal, keys, values, f"{layer}.self_attn", mask))
        normal = graph.norm(x, f"{layer}.encoder_attn_layer_norm")
        keys, values = graph.cache_inputs("heard", index)
        x = graph.op("Add", x, graph.attend(normal, keys, values, f"{layer}.encoder_attn", shares))
        x = graph.feed_forward(x, layer)
    x = graph.norm(graph.op("Gather", x, rows), "decoder.layer_norm")
    return graph.model([graph.linear(x, "decoder.embed_tokens"), *cache])


class _Graph:
    """Each method adds nodes, and returns the names of their results."""

    def __init__(self, weights: Mapping[str, NDArray[Any]], width: int) -> None:
        self._weights, self._width = weights, width
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[TensorProto] = []
        self._inputs: list[onnx.ValueInfoProto] = []

    def model(self, results: list[str]) -> onnx.ModelProto:
        outputs = [helper.make_tensor_value_info(name, TensorProto.FLOAT, None) for name in results]
        graph = helper.make_graph(self._nodes, "whisper", self._inputs, outputs, self._constants)
        opsets = [helper.make_opsetid("", 20), helper.make_opsetid("com.microsoft", 1)]
        return helper.make_model(graph, opset_imports=opsets, ir_version=9)

    def input(self, name: str, kind: int, *shape: int | str) -> str:
        self._inputs.append(helper.make_tensor_value_info(name, kind, shape))
        return name

    def cache_inputs(self, kind: str, layer: int) -> list[str]:
        shape = (self._width // _HEAD_WIDTH, kind, _HEAD_WIDTH)
        return [self.input(f"{kind}.{2 * layer + i}", TensorProto.FLOAT, *shape) for i in (0, 1)]

    def op(self, kind: str, *inputs: str, **attributes: Any) -> str:
        name = f"{kind}.{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, inputs, [name], **attributes))
        return name

    def constant(self, value: NDArray[Any]) -> str:
        name = f"constant.{len(self._constants)}"
        self._constants.append(numpy_helper.from_array(value, name))
        return name

    def integers(self, *values: int) -> str:
        return self.constant(np.array(values, dtype=np.int64))

    def weight(self, name: str) -> NDArray[np.float32]:
        return np.asarray(self._weights[f"model.{name}"], dtype=np.float32)

    def weights_of(self, part: str) -> list[str]:
        return [self.constant(self.weight(f"{part}.{name}")) for name in ("weight", "bias")]

    def norm(self, x: str, part: str) -> str:
        return self.op("LayerNormalization", x, *self.weights_of(part))

    def linear(self, x: str, part: str, factor: float = 1.0) -> str:
        matrix = self.weight(f"{part}.weight")
        scales = np.maximum(np.abs(matrix).max(axis=1), 1e-8) / _LARGEST_WEIGHT
        rounded = np.rint(matrix / scales[:, None]).astype(np.int8)
        inputs = [x, self.constant(rounded.T), self.constant(scales * factor)]
        if f"model.{part}.bias" in self._weights:
            inputs += ["", self.constant(self.weight(f"{part}.bias") * factor)]
        return self.op("DynamicQuantizeMatMul", *inputs, domain="com.microsoft")

    def feed_forward(self, x: str, layer: str) -> str:
        inner = self.linear(self.norm(x, f"{layer}.final_layer_norm"), f"{layer}.fc1")
        return self.op("Add", x, self.linear(self.op("Gelu", inner), f"{layer}.fc2"))

    def keys_and_values(self, x: str, part: str) -> list[str]:
        return [self._by_head(self.linear(x, f"{part}.{name}_proj")) for name in "kv"]

    def attend(self, x: str, keys: str, values: str, part: str, bias: str) -> str:
        queries = self._by_head(self.linear(x, f"{part}.q_proj", _HEAD_WIDTH**-0.5))
        scores = self.op("FusedMatMul", queries, keys, transB=1, domain="com.microsoft")
        attention = self.op("Softmax", self.op("Add", scores, bias))
        mixed = self.op("Transpose", self.op("MatMul", attention, values), perm=[1, 0, 2])
        merged = self.op("Reshape", mixed, self.integers(-1, self._width))
        return self.linear(merged, f"{part}.out_proj")

    def _by_head(self, x: str) -> str:
        split = self.op("Reshape", x, self.integers(0, -1, _HEAD_WIDTH))
        return self.op("Transpose", split, perm=[1, 0, 2])
