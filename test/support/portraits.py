"""Pictures of people for the camera, from the Database of Faces, and dlib's models."""

import os
import threading
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

import numpy as np
from PIL import Image

SIZE = (320, 240)
_noise = np.random.default_rng(0)


def face_models():
    """The package is not imported, since that needs pkg_resources."""
    return Path(find_spec("face_recognition_models").origin).with_name("models")


def scene(*people, size=SIZE):
    """A grey room with sensor noise. Each person is a file, a scale and their middle's x."""
    room = Image.new("L", size, 110)
    for file, scale, x in people:
        with Image.open(file) as face:
            scaled = face.resize((round(face.width * scale), round(face.height * scale)))
        room.paste(scaled, (round(x - scaled.width / 2), (size[1] - scaled.height) // 2))
    noisy = np.asarray(room) + _noise.integers(-2, 3, size[::-1])
    return Image.fromarray(noisy.clip(0, 255).astype(np.uint8)).convert("RGB")


class Film(threading.Thread):
    """A video file that is written while it plays, so that no scene ends before its test does."""

    def __init__(self, file):
        super().__init__(daemon=True)
        os.mkfifo(file)
        self._file, self.people, self.frames = file, (), 0
        self.over = threading.Event()
        self.start()

    def run(self):
        with suppress(OSError), self._file.open("wb", buffering=0) as pipe:
            pipe.write(b"YUV4MPEG2 W%d H%d F5:1 Cmono\n" % SIZE)
            while not self.over.wait(0.2):
                pipe.write(b"FRAME\n" + scene(*self.people).convert("L").tobytes())
                self.frames += 1
