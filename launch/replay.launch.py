"""The four nodes on a scratch database, with a bag's customers played to them."""

from barista_dialogue.nodes.runtime.launching import describe
from barista_dialogue.nodes.runtime.parameters import Mode


def generate_launch_description():
    return describe(Mode.REPLAY)
