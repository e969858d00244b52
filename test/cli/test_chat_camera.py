"""`barista chat --json` with pictures of real faces."""

import io
import json
import sys
from contextlib import closing

import pytest
from PIL import Image
from portraits import face_models, scene

from barista_dialogue.memory.store import Store

ORDER = ("a large latte", "that's all", "yes")


@pytest.fixture
def chat(barista, monkeypatch, tmp_path):
    def run(*events, models=True):
        lines = (json.dumps({"text": one} if isinstance(one, str) else one) for one in events)
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO("\n".join(lines).encode())))
        more = ("--face-models", face_models()) if models else ()
        status, output, errors = barista("chat", "--json", "--model", "rules", *more)
        assert (status, errors) == (0, "")
        return [json.loads(line) for line in output.splitlines()]

    monkeypatch.chdir(tmp_path)
    return run


def test_only_a_yes_is_kept_and_only_a_greeting_taken_is_learned(chat, shared_data):
    faces = shared_data("faces") / "faces"

    def seen(person, *numbers):
        return {"image": [str(faces / f"s{person}/{number}.pgm") for number in numbers]}

    exif = Image.Exif()
    exif[0x0112] = 6
    both = scene((faces / "s2/4.pgm", 0.8, 60), (faces / "s1/4.pgm", 1.5, 210))
    both.resize((3200, 2400)).rotate(90, expand=True).save("both.jpg", exif=exif)
    scene().save("nobody.png")
    answers = chat(
        *(seen(1, 1, 2, 3), *ORDER, "Wren", "yes"),
        *(seen(2, 1), *ORDER, "Odalys", "no"),
        *(seen(2, 1), {"image": "nobody.png", "face": None}),
        *(seen(1, 5), "yes", "that's not me"),
        *({"image": "both.jpg"}, {"image": ["nobody.png", "gone.png"]}, "yes"),
    )
    assert "face" in answers[4]["reply"]
    assert [one["expects"] for one in answers[12:15]] == ["order", "order", "usual"]
    greeting, error, placed = answers[-3:]
    assert greeting["customer"] == "Wren" and "gone.png" in error["error"] and placed["placed"]
    with closing(Store()) as store:
        assert len(store.templates().load()[0]) == 3 + 1
        assert len(store.export(store.identify("Wren").id)["templates"]) == 3 + 1


def test_of_two_strangers_side_by_side_no_face_is_kept(chat, shared_data):
    faces = shared_data("faces") / "faces"
    scene((faces / "s2/4.pgm", 1.2, 85), (faces / "s1/4.pgm", 1.2, 235)).save("both.png")
    answers = chat({"image": "both.png"}, *ORDER, "Wren Okafor", "yes")
    assert "full name next time" in answers[-1]["reply"]
    with closing(Store()) as store:
        assert store.templates().load() == ([], b"")


def test_bad_image_events_are_errors(chat):
    events = [{"image": value} for value in ("a.png", [], "", 7, [["a.png"]], ["a.png"] * 21)]
    errors = [answer["error"] for answer in chat(*events, models=False)]
    causes = ("--face-models", "name the", "name the", "a string", "a string", "limit is 20")
    assert [cause in error for cause, error in zip(causes, errors, strict=True)] == [True] * 6
