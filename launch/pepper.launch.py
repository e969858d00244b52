"""The four nodes, with replies sent to Pepper's /speech."""

from barista_dialogue.nodes.runtime.launching import describe
from barista_dialogue.nodes.runtime.parameters import Mode


def generate_launch_description():
    return describe(Mode.CAFE)
