"""Scales the tagger's scores, so that they are probabilities on sentences that it has not seen."""

from collections.abc import Sequence

import torch

from barista_dialogue.understanding.hybrid.batches import Batch, label_losses
from barista_dialogue.understanding.hybrid.encoding import HEADS
from barista_dialogue.understanding.hybrid.tagger import Tagger

_TEMPERATURES = [step / 10 for step in range(8, 26)]


@torch.no_grad()
def calibrate(tagger: Tagger, batches: Sequence[Batch]) -> list[float]:
    """Divide each head but the pointer by its best temperature. Returns those."""
    scored = [(tagger(batch.rows), batch) for batch in batches]
    losses = torch.stack(
        [
            torch.stack([label_losses(logits / t, batch, 0) for logits, batch in scored]).sum(0)
            for t in _TEMPERATURES
        ]
    )
    best = [_TEMPERATURES[place] for place in losses.argmin(0).tolist()]
    heads = zip(*(torch.split(part, HEADS) for part in tagger.heads.parameters()), strict=True)
    for (weight, bias), temperature in zip(heads, best, strict=False):
        weight.div_(temperature)
        bias.div_(temperature)
    return best
