"""Runs the tagger and the sentence encoder on a GPU, in half precision.

The weights stay there. An utterance is one copy to the GPU, one CUDA graph and one copy back.
"""

from collections.abc import Callable, Iterator, Sequence

import torch
from torch import Tensor

from barista_dialogue.understanding.hybrid.bert import Bert
from barista_dialogue.understanding.hybrid.encoding import Encoded, Floats
from barista_dialogue.understanding.hybrid.storage import Trained
from barista_dialogue.understanding.hybrid.tagger import Tagger, as_row

_LENGTHS = (32, 128, 512)
"""A graph has one length, to which an utterance is padded."""


class OnGpu:
    def __init__(
        self, trained: Trained, device: str = "cuda", precision: torch.dtype = torch.float16
    ) -> None:
        self._tagger = tagger = Tagger()
        tagger.load_state_dict({name: torch.from_numpy(v) for name, v in trained.items()}, False)
        tagger.bert.freeze()
        tagger.to(device, precision)
        self._published = Bert().freeze().to(device, precision)
        self._passes = {n: _recorded(tagger, n) if device == "cuda" else tagger for n in _LENGTHS}

    @torch.inference_mode()
    def tag(self, utterance: Encoded) -> Iterator[Floats]:
        tokens = len(utterance.tokens)
        length = next(length for length in _LENGTHS if length >= tokens)
        logits = self._passes[length](torch.from_numpy(as_row([utterance], length)[None]))
        yield logits.cpu()[0, :tokens].float().numpy()

    @torch.inference_mode()
    def embed(self, tokens: Sequence[int]) -> Floats:
        states: Floats = self._published(tokens).cpu().float().numpy()
        return states


@torch.inference_mode()
def _recorded(tagger: Tagger, length: int) -> Callable[[Tensor], Tensor]:
    """Launching the tagger's many small kernels one by one takes longer than running them."""
    rows, graph = torch.from_numpy(as_row([], length)[None]).cuda(), torch.cuda.CUDAGraph()
    tagger(rows)  # The libraries set themselves up on first use, which cannot be recorded.
    with torch.cuda.graph(graph):
        logits: Tensor = tagger(rows)

    def replay(given: Tensor) -> Tensor:
        rows.copy_(given)
        graph.replay()
        return logits

    return replay
