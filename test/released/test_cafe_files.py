"""A café's copies of the released YAML files, and its own phrasebook, pass the check and serve."""

import pytest

ORDER = "A latte with oat milk and a croissant. | Large. | That's all. | Yes."
NEWCOMER = f"{ORDER} | My name is Leofric Abara. | Yes."
FILES = ("--flow", "cafe/flow.yaml", "--small-talk", "cafe/small_talk.yaml")
SERVING = ("--menu", "cafe/menu.yaml", *FILES, "--device", "cpu")


@pytest.mark.parametrize("phrasebook", ["cafe/phrasebook.yaml", "cafe/own_phrasebook.yaml"])
def test_the_files_pass_the_check(barista, phrasebook):
    status, output, errors = barista(
        "menu", "check", "cafe/menu.yaml", *FILES, "--phrasebook", phrasebook
    )
    assert (status, errors) == (0, "")
    assert "12 drinks, 6 snacks, 7 option groups" in output


def test_the_study_passes_the_check(barista):
    status, output, errors = barista("study", "check", "cafe/study.yaml")
    assert (status, errors) == (0, "")
    assert "Being remembered, seed 1" in output and "Codes (40)" in output


def test_the_released_files_serve_a_visit(chat):
    answers = chat(
        "1", f"How are you? | {NEWCOMER}", *SERVING, "--phrasebook", "cafe/phrasebook.yaml"
    )
    assert [answer["reply"] for answer in answers] == [
        "Hello! What can I get you?",
        "All in working order, thank you for asking. What would you like?",
        "Which size for the latte: small, medium or large?",
        "I have a large latte with oat milk, and a croissant. Anything else?",
        "That's a large latte with oat milk, and a croissant, £6.30 in all. Shall I place it?",
        "And what's your name?",
        (
            "Thanks, Leofric, your order is placed. Your pick-up number is 1. "
            "May I remember your face, name and order for next time?"
        ),
        "I'll remember you. See you soon, Leofric!",
    ]


def test_a_partial_phrasebook_is_spoken_with_the_shipped_one_behind_it(chat):
    answers = chat("1", NEWCOMER, *SERVING, "--phrasebook", "cafe/own_phrasebook.yaml")
    greeting, size, more, read_back, _, pick_up, farewell = (one["reply"] for one in answers)
    assert greeting == "Ahoy! What will it be?"
    assert size == "For the latte, what size? We do small, medium or large."
    assert "a large latte with oat milk" in more
    assert read_back.endswith("and a croissant, for £6.30. All shipshape?")
    assert pick_up.startswith("Aye, Leofric. Listen for number 1.")
    assert farewell.endswith("Fair winds!") and answers[-1]["placed"]
