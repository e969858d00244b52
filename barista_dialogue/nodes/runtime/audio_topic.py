"""Pepper's microphones, as naoqi_driver publishes them."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import numpy as np
from rclpy.exceptions import InvalidTopicNameException

from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.speech.audio import Resampler, Sound

QUEUE_DEPTH = 400
"""Pepper sends about twelve buffers a second, so this holds the longest utterance."""


@contextmanager
def subscribing(topic: str) -> Iterator[type]:
    """Around a subscription. It gives the type of the messages."""
    try:
        from naoqi_bridge_msgs.msg import AudioBuffer
    except ImportError:
        raise BaristaError(
            "speech:=topic needs the package naoqi_bridge_msgs: "
            "sudo apt install ros-$ROS_DISTRO-naoqi-bridge-msgs"
        ) from None
    try:
        yield AudioBuffer
    except InvalidTopicNameException:
        raise BaristaError(f"audio_topic must be a topic's name, not {topic[:60]!r}") from None


def sound_of(buffer: Any, resampler: Resampler) -> Sound:
    samples = np.asarray(buffer.data, np.int16)
    return resampler.convert(samples, buffer.frequency, len(buffer.channel_map) or 1)
