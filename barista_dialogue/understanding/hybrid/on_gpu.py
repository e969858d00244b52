"""Runs the tagger and the sentence encoder on a GPU, in half precision.

The weights stay there. An utterance is one copy to the GPU, and one back.
"""

from collections.abc import Iterator, Sequence

import torch

from barista_dialogue.understanding.hybrid.bert import Bert
from barista_dialogue.understanding.hybrid.encoding import Encoded, Floats
from barista_dialogue.understanding.hybrid.storage import Trained
from barista_dialogue.understanding.hybrid.tagger import Tagger


class OnGpu:
    def __init__(
        self, trained: Trained, device: str = "cuda", precision: torch.dtype = torch.float16
    ) -> None:
        self._device, self._tagger, self._published = device, Tagger(), Bert()
        tensors = {name: torch.from_numpy(value) for name, value in trained.items()}
        self._tagger.load_state_dict(tensors, strict=False)
        self._tagger.freeze()
        for layer in self._published.layers:
            layer.freeze()
        self._tagger.to(device, precision)
        self._published.to(device, precision)

    @torch.inference_mode()
    def tag(self, utterance: Encoded) -> Iterator[Floats]:
        yield self._tagger([utterance]).cpu().float().numpy()

    @torch.inference_mode()
    def embed(self, tokens: Sequence[int]) -> Floats:
        ids = torch.tensor(tokens, device=self._device)
        states = self._published.embed(ids, torch.arange(len(tokens), device=self._device))
        for layer in self._published.layers:
            states = layer(states, None)
        return states.cpu().float().numpy()
