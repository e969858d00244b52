"""A stock pipeline: Silero, Smart Turn and whisper-base.en, with Pipecat's default settings."""

import os
import time

import numpy as np

from barista_dialogue.compute.onnx_session import open_session
from barista_dialogue.speech import checkpoint
from barista_dialogue.speech.activity import Silero
from barista_dialogue.speech.audio import FRAME, RATE, frames_of

_VOICE_ABOVE, _STOP_FRAMES, _GIVE_UP_SECONDS = 0.7, 6, 3.0


class SmartTurn:
    def __init__(self, path):
        from transformers import WhisperFeatureExtractor

        self._features = WhisperFeatureExtractor(chunk_length=8)
        self._session = open_session(path, threads=os.cpu_count())

    def finished(self, sound):
        """The probability that the turn is over."""
        last = np.pad(sound, (8 * RATE, 0))[-8 * RATE :]
        features = self._features(last, sampling_rate=RATE, return_tensors="np", do_normalize=True)
        return self._session.run(None, {"input_features": features.input_features})[0].item()


class Stock:
    def __init__(self, smart_turn):
        from transformers import WhisperForConditionalGeneration, WhisperProcessor

        self._processor = WhisperProcessor.from_pretrained(checkpoint.DEFAULT)
        self._model = WhisperForConditionalGeneration.from_pretrained(checkpoint.DEFAULT)
        self._silero, self._turn = Silero(), SmartTurn(smart_turn)

    def delay(self, speech):
        """From the end of the speech to its text: the wait in the stream, then the work."""
        self._silero.reset()
        sound = np.pad(speech.sound, (0, RATE))
        voiced = [self._silero.voice(frame) > _VOICE_ABOVE for frame in frames_of(sound)]
        stop = (np.flatnonzero(voiced)[-1] + 1 + _STOP_FRAMES) * FRAME
        began = time.perf_counter()
        waited = 0 if self._turn.finished(sound[:stop]) > 0.5 else _GIVE_UP_SECONDS
        features = self._processor(sound[:stop], sampling_rate=RATE, return_tensors="pt")
        self._processor.batch_decode(self._model.generate(features.input_features))
        return (stop - speech.ends) / RATE + waited + time.perf_counter() - began
