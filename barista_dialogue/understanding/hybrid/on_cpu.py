"""Runs the tagger and the sentence encoder on a CPU, with ONNX Runtime and without torch.

The graphs are built from the weights at each start, so there is no exported file to go stale.
They mirror `bert.py` and `tagger.py`, and a test holds the two forms together.
"""

from collections.abc import Iterator, Sequence
from functools import cache
from typing import Any, NamedTuple

import numpy as np
from safetensors import safe_open

from barista_dialogue.understanding.hybrid.encoder import encoder_folder, load_config
from barista_dialogue.understanding.hybrid.encoding import ADAPTED, Encoded, Floats
from barista_dialogue.understanding.hybrid.graph import Graph
from barista_dialogue.understanding.hybrid.storage import SHIPPED, Trained, load_tagger

_PUBLISHED_NAMES = {
    "attend": [f"attention.self.{part}" for part in ("query", "key", "value")],
    "mix": ["attention.output.dense"],
    "mixed": ["attention.output.LayerNorm"],
    "widen": ["intermediate.dense"],
    "narrow": ["output.dense"],
    "narrowed": ["output.LayerNorm"],
}
_LOUD = {99: 4, 157: 2, 223: 2}
"""Dimensions of this encoder's states that dwarf the rest, and would leave them few of the 8 bits.

Each is divided by this, and its weights are multiplied, as in "SmoothQuant".
"""
_EPSILON = 1e-12


class _Weights(NamedTuple):
    weight: Floats
    bias: Floats


class OnCpu:
    def __init__(self, trained: Trained) -> None:
        self._marks, self._flags = trained["marks"], trained["flags"]
        self._questions = trained["questions"]
        path = encoder_folder() / "model.safetensors"
        with safe_open(path, "numpy") as file:
            places, kinds = (
                file.get_tensor(f"embeddings.{name}_embeddings.weight")
                for name in ("position", "token_type")
            )
            self._places = places + kinds[0]
            self._published = _Encoder(file, {}).sentences()
            self._taggers = [_Encoder(file, trained, rough).tagger() for rough in (True, False)]
        # Half the file is word vectors. Read apart from the rest, they add less to the peak.
        with safe_open(path, "numpy") as file:
            self._words = file.get_tensor("embeddings.word_embeddings.weight")

    def tag(self, utterance: Encoded) -> Iterator[Floats]:
        signals = self._marks[utterance.marks] + self._questions[utterance.question]
        if any(map(any, utterance.flags)):
            signals += np.array(utterance.flags, np.float32) @ self._flags
        inputs = {"words": self._embedded(utterance.tokens), "signals": signals}
        for tagger in self._taggers:
            yield tagger.run(None, inputs)[0][0]

    def embed(self, tokens: Sequence[int]) -> Floats:
        states: Floats = self._published.run(None, {"words": self._embedded(tokens)})[0][0]
        return states

    def _embedded(self, tokens: Sequence[int]) -> Floats:
        states: Floats = self._words[list(tokens)] + self._places[: len(tokens)]
        return states[None]


@cache
def shipped_on_cpu() -> OnCpu:
    """One for all the menus of a process, since it knows none of them."""
    return OnCpu(load_tagger(SHIPPED))


class _Encoder:
    """Builds one graph from the published weights, and the trained ones where there are any."""

    def __init__(self, published: Any, trained: Trained, rough: bool = False) -> None:
        self._published, self._trained, self._rough = published, trained, rough
        self._config, self._graph = load_config(), Graph()

    def tagger(self) -> Any:
        graph, states = self._graph, self._embedded()
        for depth in range(ADAPTED.stop):
            if depth == ADAPTED.start:
                states = graph.add("Add", states, graph.input("signals"))
            states = self._layer(states, depth)
        heads = (self._trained["heads.weight"], self._trained["heads.bias"])
        return graph.session(graph.product(states, *heads))

    def sentences(self) -> Any:
        states = self._embedded()
        for depth in range(self._config["num_hidden_layers"]):
            states = self._layer(states, depth)
        return self._graph.session(states)

    def _embedded(self) -> str:
        norm = (self._published.get_tensor(f"embeddings.LayerNorm.{k}") for k in ("weight", "bias"))
        return self._graph.add(
            "LayerNormalization", self._graph.input("words"), *norm, epsilon=_EPSILON
        )

    def _layer(self, states: str, depth: int) -> str:
        graph, heads = self._graph, self._config["num_attention_heads"]
        attend, mix, mixed, widen, narrow, narrowed = (
            self._weights(depth, part) for part in _PUBLISHED_NAMES
        )
        parts = graph.split(self._read(states, attend), 3)
        seen = graph.fused("MultiHeadAttention", *parts, num_heads=heads)
        product = graph.rough_product if self._rough else graph.product
        states = self._normal(mixed, product(seen, *mix), states)
        wide = graph.fused("Gelu", self._read(states, widen))
        return self._normal(narrowed, self._narrow(wide, narrow), states)

    def _read(self, states: str, linear: _Weights) -> str:
        if not self._rough:
            return self._graph.product(states, *linear)
        shrink = np.ones(linear.weight.shape[1], np.float32)
        shrink[list(_LOUD)] /= list(_LOUD.values())
        shrunk = self._graph.add("Mul", states, shrink)
        return self._graph.rough_product(shrunk, linear.weight / shrink, linear.bias)

    def _narrow(self, wide: str, linear: _Weights) -> str:
        """Here the first and the last token dwarf the words, so each gets a scale of its own."""
        graph = self._graph
        if not self._rough:
            return graph.product(wide, *linear)
        sizes = graph.add("ReduceMax", wide, np.array([-1]))
        scaled = graph.rough_product(graph.add("Div", wide, sizes), linear.weight)
        return graph.add("Add", graph.add("Mul", scaled, sizes), linear.bias)

    def _normal(self, norm: _Weights, *parts: str) -> str:
        summed = self._graph.add("Add", *parts)
        return self._graph.add("LayerNormalization", summed, *norm, epsilon=_EPSILON)

    def _weights(self, depth: int, part: str) -> _Weights:
        """The weight and the bias, with any low-rank update folded in."""
        names = [f"encoder.layer.{depth}.{name}" for name in _PUBLISHED_NAMES[part]]
        weight, bias = (
            np.concatenate([self._published.get_tensor(f"{name}.{kind}") for name in names])
            for kind in ("weight", "bias")
        )
        trained, own = self._trained, f"bert.stack.{depth}.{part}"
        if f"{own}.up" in trained:
            weight += trained[f"{own}.up"] @ trained[f"{own}.down"]
        return _Weights(trained.get(f"{own}.weight", weight), trained.get(f"{own}.bias", bias))
