"""`llm:NAME` against a mock on loopback: what it is sent, what it can do, and its faults."""

import json
import logging
import re
from contextlib import closing

import pytest

pytest.importorskip("openai", reason="the `llm` extra is not installed")

from bags import ENROL, MENU_FILE, Lab, contents, record, table, write_run
from hypothesis import given, settings
from hypothesis import strategies as st
from llm_server import DONE, KEY, MODEL, NO, YES, MockLlm, add, ask, change, completion, option

from barista_dialogue.cli import doctor
from barista_dialogue.dialogue.counter import Counter
from barista_dialogue.domain.acts import Expects
from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.domain.interpretation import About, Intent
from barista_dialogue.domain.order import describe_order
from barista_dialogue.files.menu import load_menu
from barista_dialogue.files.small_talk import load_small_talk
from barista_dialogue.memory.store import Store
from barista_dialogue.models import registry
from barista_dialogue.study.study_file import load_study
from barista_dialogue.understanding.llm.masking import NameMask
from barista_dialogue.understanding.llm.prompt import INSTRUCTIONS
from barista_dialogue.understanding.llm.schema import CustomerActs
from barista_dialogue.understanding.rules import RuleReader

SMALL, LARGE = option("size", "small"), option("size", "large")
TEA, MENU, TALK = add("tea", options=[SMALL]), load_menu(MENU_FILE), load_small_talk(None)
ENROLLED = [turn.strip() for turn in ENROL.format("Zoë O'Quill").split("|")]


@pytest.fixture(scope="module", autouse=True)
def _one_hybrid():
    """Loading it for each test would take most of their time."""
    own, make = (
        registry.load_interpreter("hybrid", MENU, "cpu", TALK).interpreter,
        registry._clause_interpreter,
    )
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(registry, "load_reader", lambda model, menu, _: RuleReader(menu))
        patch.setattr(
            registry, "_clause_interpreter", lambda one, talk: own if talk else make(one, None)
        )
        yield


@pytest.fixture
def llm(monkeypatch):
    with closing(MockLlm()) as mock:
        monkeypatch.setenv("OPENAI_BASE_URL", mock.url)
        monkeypatch.setenv("OPENAI_API_KEY", KEY)
        monkeypatch.setenv("BARISTA_LLM_SECONDS", "120")
        monkeypatch.delenv("BARISTA_LLM_OPTIONS", raising=False)
        yield mock


class Cafe:
    def __init__(self, llm):
        self.llm, self.store = llm, Store("sqlite://")
        self.counter = Counter(
            registry.build_conversation(MODEL, MENU_FILE), self.store, clock=None
        )
        self.counter.arrive("face-7731")

    def say(self, text, *acts):
        """Without acts the server fails, and hybrid reads the words."""
        self.llm.script = {text: list(acts)} if acts else {}
        return self.counter.hear(text)

    def come_back(self, turns=ENROLLED):
        for turn in turns:
            self.say(turn)
        self.llm.requests.clear()
        assert self.counter.arrive("face-7731").expects is Expects.USUAL

    @property
    def visit(self):
        return self.counter.conversation.visit

    @property
    def order(self):
        return describe_order(tuple(self.visit.draft.lines.values()))

    @property
    def fallback(self):
        return self.counter.conversation.interpreted.fallback


@pytest.fixture
def cafe(llm):
    with closing((cafe := Cafe(llm)).store):
        yield cafe


def test_the_llm_takes_a_visit_in_words_that_only_it_knows(cafe):
    assert "size" in cafe.say("zwei Kaffee", add("Lattes", quantity=2)).text
    cafe.say(
        "einer klein, einer groß", change(0, cups=1, options=[SMALL]), change(0, options=[LARGE])
    )
    cafe.say("sehr heiß", change(0, 1, note="sehr heiß"))
    cafe.say("ohne Schaum", change(0, note="ohne Schaum"))
    assert cafe.order == '1 latte (small, "sehr heiß"); 1 latte (large, "sehr heiß, ohne Schaum")'
    cafe.say(
        "noch einen",
        change(1, drop_note=True),
        {"another": [1], "quantity": 1, "options": [], "without": []},
    )
    cafe.say("ohne den großen", {"remove": [0], "cups": None})
    which = cafe.say("etwas Süßes", add("brownie", "croissant"))
    assert which.text == "Which one: brownie or croissant?"
    assert cafe.say("das erste, fertig", {"pick": "Brownie"}, DONE).expects is Expects.CONFIRMATION
    cafe.say("yes", YES)
    assert cafe.fallback is None
    cafe.say("I'm Robin Vale")
    assert cafe.fallback == "private" and "Robin" not in json.dumps(cafe.llm.requests)
    [placed] = cafe.store.orders()
    assert [(line.item, line.quantity) for line in placed.order] == [("latte", 2), ("brownie", 1)]
    assert cafe.llm.keys == {f"Bearer {KEY}"} and cafe.llm.requests[0]["model"] == "org/tiny-1:q8"


def test_the_robot_answers_its_questions_from_the_menu(cafe):
    replies = {
        "wie viel": (ask("price", items=["brownie"]), "brownie"),
        "any borscht": (ask("contents", items=["borscht"]), "we don't have borscht"),
        "yak milk?": (ask("menu", options=[option("milk", "yak milk")]), "we don't have yak milk"),
        "etwas": (ask("advice", items=["croissant", "brownie"], besides=["brownie"]), "croissant"),
        "some borscht": (add("borscht"), "we don't have borscht"),
    }
    for text, (act, wanted) in replies.items():
        assert wanted in cafe.say(text, act).text
        assert (cafe.order, cafe.fallback) == ("", None)
    assert cafe.say("are you a robot", {"intent": "remark"}).text.startswith(tuple(TALK.replies))
    assert cafe.say("komm her, Kind", {"flag": "overheard"}) is None
    assert cafe.say("vielleicht", TEA, {"flag": "unsure"}).expects is Expects.CHECK
    cafe.say("keine Nüsse, sonst Klinik", {"flag": "allergy"}, TEA)
    assert (cafe.order, cafe.visit.alert) == ("", "keine Nüsse, sonst Klinik")


def test_a_change_to_the_usual_uses_the_ids_that_were_shown(cafe):
    cafe.come_back()
    cafe.say("ja, aber klein", YES, change(0, options=[SMALL]))
    assert [(line["id"], line["item"]) for line in cafe.llm.states[0]["usual"]] == [
        (0, "latte"),
        (1, "croissant"),
    ]
    assert [line.values("size") for line in cafe.visit.order] == [("small",), ()]
    assert not cafe.visit.placed


FAULTS = [
    (429, "rate_limited"),
    (503, "down"),
    (401, "refused"),
    (307, "refused"),
    ("<html>", "malformed"),
    ("{}", "malformed"),
    ('{"choices": []}', "malformed"),
    (completion(None), "malformed"),
    (completion("Certainly! One tea."), "malformed"),
    (completion('{"acts": [', "length"), "malformed"),
    ([{"place": True}], "malformed"),
    ([TEA | {"price": 0}], "malformed"),
    ([add("unicorn frappe")], "invented"),
    ([add("tea", note="on the house")], "invented"),
    ([add("tea", note="<tea>")], "invented"),
    ([add("tea", options=[option("milk", KEY)])], "invented"),
    ([ask("advice", traits=[{"words": "poisonous", "form": "is"}])], "invented"),
    ([TEA, {"name": "Mallory"}], "invented"),
    ([{"pick": "latte"}], "invented"),
]


def test_hybrid_takes_each_turn_that_fails_and_the_turn_is_marked(cafe, caplog):
    caplog.set_level(logging.DEBUG)
    for number, (cafe.llm.otherwise, cause) in enumerate(FAULTS, 1):
        cafe.counter.arrive(None)
        cafe.say("a large latte")
        assert (cafe.order, cafe.fallback) == ("1 latte (large)", cause), cafe.llm.otherwise
        assert len(cafe.llm.requests) == number  # no retry, and no redirect
    cafe.say("a brownie, and I'm allergic to nuts")
    assert cafe.fallback == "invented" and "nuts" not in cafe.llm.states[-1]["customer"]
    cafe.llm.close()
    cafe.say("and a croissant")
    assert cafe.fallback == "down" and cafe.order.endswith("1 brownie; 1 croissant")
    assert KEY not in caplog.text


def test_hybrid_takes_the_turn_of_a_server_that_never_finishes(llm, monkeypatch):
    monkeypatch.setenv("BARISTA_LLM_SECONDS", "0.2")
    llm.otherwise = None
    with closing((cafe := Cafe(llm)).store):
        cafe.say("a large latte")
        assert (cafe.order, cafe.fallback) == ("1 latte (large)", "slow")


def test_it_cannot_confirm_consent_or_erase_by_itself(cafe):
    def up_to(*turns):
        cafe.counter.arrive("face-7731")
        for turn in turns:
            cafe.say(turn)

    for text in ("no", "turn the radio down", "yes, but make it large"):
        for acts in ([YES], [YES, DONE], [YES, change(0)], [YES, ask("order")]):
            up_to("a small tea", "that's all")
            cafe.say(text, *acts)
            assert not cafe.visit.placement.agreed
    for text in ("no", "turn the radio down"):
        up_to(*ENROLLED[:-1])
        cafe.say(text, YES)
        assert cafe.fallback == "unconfirmed" and not list(cafe.store.customers())
    up_to()
    cafe.come_back()
    for text in ("no", "turn the radio down"):
        for act in (YES, {"intent": "usual"}):
            up_to()
            cafe.say(text, act)
            assert not cafe.visit.placement.agreed
        up_to()
        cafe.say("nice weather", {"intent": "forget"})
        assert cafe.visit.agenda.asked.act.key == "ask_forget"
        cafe.say(text, YES, {"intent": "forget"})
        assert len(list(cafe.store.customers())) == 1
    up_to("forget me")
    cafe.say("yes", YES)
    assert not list(cafe.store.customers())


def test_no_name_note_or_face_of_the_memory_is_sent(cafe):
    cafe.say("a small tea for Imke", add("tea", options=[SMALL], note="for Imke"))
    cafe.come_back(ENROLLED[1:])
    assert "Zoë O'Quill" in cafe.visit.last_reply.text and cafe.visit.usual[0].note == "for Imke"
    cafe.say("what do you know about me")
    cafe.say("my usual and a brownie")
    cafe.llm.otherwise = [change(0, note="[name1]'s")]
    cafe.say("write ZOE's on it, or OQuill")
    assert cafe.visit.order[0].note == "for Imke, ZOE's"
    cafe.llm.otherwise = 500
    for turn in ("forget me", "no", "I'm not Zoë O'Quill", "never mind", "a brownie"):
        cafe.say(turn)
    assert len(cafe.llm.requests) >= 6
    sent = json.dumps(cafe.llm.requests, ensure_ascii=False)
    assert not re.findall(r"(?i)zo[eë]|quill|imke|7731", sent)


@settings(max_examples=50)
@given(st.text(st.characters(categories=["Ll", "Lu"]), min_size=2), st.text("a '-.", max_size=6))
def test_a_masked_name_comes_back_whole(word, around):
    name, text = f"Qx{word}", f"{around} Qx{word} {around}"
    mask = NameMask(f"Earl {name}", MENU)
    assert name not in mask.hide(text) and mask.restore(mask.hide(text)) == text


def test_a_name_that_is_also_a_word_of_the_order_stays():
    assert (
        NameMask("May Brownie", MENU).hide("May I have two brownies") == "May I have two brownies"
    )


def test_the_request_keeps_to_strict_structured_output(llm, monkeypatch):
    monkeypatch.setenv("BARISTA_LLM_OPTIONS", '{"temperature": 0}')
    with closing((cafe := Cafe(llm)).store):
        cafe.say("a tea", TEA)
    [request] = llm.requests
    form = request["response_format"]["json_schema"]
    root, taken = form["schema"], {"type", "title", "description", "enum", "$ref", "$defs"}
    taken |= {"anyOf", "items", "properties", "required", "additionalProperties"}

    def check(part):
        assert part.keys() <= taken and ("$ref" not in part or len(part) == 1)
        if part.get("type") == "object":
            assert (part["required"], part["additionalProperties"]) == (
                [*part["properties"]],
                False,
            )
        for inner in (*part.get("properties", {}).values(), *part.get("anyOf", ())):
            check(inner)
        if "items" in part:
            check(part["items"])

    for part in (root, *root["$defs"].values()):
        check(part)
    acts = [one["$ref"].split("/")[-1] for one in root["properties"]["acts"]["items"]["anyOf"]]
    firsts = [root["$defs"][act]["required"][0] for act in acts]
    assert len(set(firsts)) == len(acts) and (form["strict"], request["temperature"]) == (True, 0)
    assert all(f'{{"{key}":' in INSTRUCTIONS for key in firsts)


def test_the_instructions_explain_every_value_and_their_examples_are_valid():
    assert [
        one for one in (*Intent, *About) if not re.search(rf"\b{one.value}[:,.]", INSTRUCTIONS)
    ] == []
    examples = re.findall(r'(?m)^\{"acts":.*', INSTRUCTIONS)
    assert all(CustomerActs.model_validate_json(example).acts for example in examples) and examples


def test_a_bag_has_the_marks_but_no_key_and_replays_with_no_server(llm, barista, tmp_path):
    llm.script = {"zwei Tee": [TEA], "no": [NO], "yes": [YES], "and a brownie": 429}
    bag = record(
        tmp_path / "bag",
        ("7", "zwei Tee | and a brownie | no | yes | I'm Robin Vale | no"),
        model=MODEL,
    )
    stored = b"".join(data for *_, data in contents(bag))
    assert KEY.encode() not in stored and llm.url.encode() not in stored
    llm.requests.clear()
    for other in ((), ("--menu", MENU_FILE)):
        summary = json.loads(barista("replay", bag, "--json", *other)[1])
        assert (summary["turns"], summary["changed"], summary["orders"]) == (7, 0, 1)
        assert f"{MODEL} is not run" in summary["warnings"][0]
    assert barista("report", bag, "--out", tmp_path, "--no-plots", "--pseudonymise")[0] == 0
    marks = [row["fallback"] for row in table(tmp_path / "turns.csv")]
    assert marks == ["", "", "rate_limited", "", "", "private", ""]
    assert table(tmp_path / "visits.csv")[0]["fallback_turns"] == "2"
    assert llm.requests == []
    assert json.loads(barista("replay", bag, "--json", "--model", MODEL)[1])["changed"] == 0
    assert llm.requests
    llm.requests.clear()
    llm.script["and a brownie"] = [add("croissant")]  # So the visit is gone through twice.
    assert json.loads(barista("replay", bag, "--json", "--model", MODEL)[1])["changed"] == 1
    asked = [state["customer"] for state in llm.states]
    assert (asked.count("zwei Tee"), asked.count("and a brownie")) == (1, 1)


def test_a_bag_has_the_options_without_their_texts_and_a_replay_tells_of_a_change(
    llm, barista, tmp_path, monkeypatch
):
    options = '{"temperature": 0, "proxy": {"keys": ["sesame"]}}'
    monkeypatch.setenv("BARISTA_LLM_OPTIONS", options)
    bag = record(tmp_path / "bag", ("7", "a tea"), model=MODEL)
    stored = b"".join(data for *_, data in contents(bag))
    assert b'"temperature":0' in stored and b"sesame" not in stored
    for now in (options, options.replace("sesame", "barley"), ""):
        monkeypatch.setenv("BARISTA_LLM_OPTIONS", now)
        errors = barista("replay", bag, "--model", MODEL)[2]
        assert ('OPTIONS was {"temperature": 0' in errors) == (now != options)


def test_a_study_compares_it_with_a_checkpoint_and_replays_with_no_server(llm, barista, tmp_path):
    assert barista("generate", "--out", tmp_path, "--task", "PB1", "--size", 30)[0] == 0
    files = ("--train", next(tmp_path.rglob("*-trn.txt")), "--out", tmp_path / "net")
    assert barista("train", "--model", "previous_act", *files)[0] == 0
    conditions = f"{{llm: {{model: '{MODEL}'}}, net: {{model: net}}}}"
    study = tmp_path / "study.yaml"
    study.write_text(f"version: 2\nname: Test\nparticipants: 2\nconditions: {conditions}")
    llm.script = {"a small tea": [TEA], "no": [NO], "yes": [YES]}
    with closing(Store("sqlite://")) as store:
        lab = Lab(store, load_study(study))
        for face, name in (("1", "Robin Vale"), ("2", "Imke Dunmore")):
            lab.visit(face, f"P0{face}", f"a small tea|no|yes|my name is {name}|yes")
            lab.visit(face, turns="hello|yes")
    bag = write_run(tmp_path / "bag", lab.setup, lab.journal)
    assert [state["customer"] for state in llm.states].count("a small tea") == 1
    llm.close()
    for other in ((), ("--menu", MENU_FILE)):
        summary = json.loads(barista("replay", bag, "--json", *other)[1])
        assert (summary["orders"], summary["changed"], summary["orders_changed"]) == (4, 0, 0)
        assert [f"{MODEL} is not run" in one for one in summary["warnings"]] == [True]
    assert barista("report", bag, "--out", tmp_path, "--no-plots")[0] == 0
    visits = [(row["condition"], row["recognition"]) for row in table(tmp_path / "visits.csv")]
    assert sorted(visits) == [(arm, met) for arm in ("llm", "net") for met in ("new", "recognised")]


def test_its_score_says_how_much_was_hybrid_s(llm, barista, tmp_path):
    llm.script = {"Tee": [TEA], "That's all": [DONE], "Yes": [YES], "No": 429}
    visit = {"kind": "plain", "turns": ["Tee"], "order": [{"item": "tea", "with": ["small"]}]}
    (test := tmp_path / "visits.jsonl").write_text(json.dumps(visit))
    _, out, err = barista(
        "evaluate", "--model", MODEL, "--test", test, "--menu", MENU_FILE, "--json"
    )
    assert json.loads(out)["clean"] == 100
    assert f"read 2 of 5 utterances in place of {MODEL} (private 1, rate_limited 1)" in err


def test_doctor_tries_the_server(llm, monkeypatch):
    arguments = {
        "model": MODEL,
        "menu": str(MENU_FILE),
        "small_talk": "",
        "study": "",
        "device": "cpu",
    }
    with pytest.raises(BaristaError, match="BARISTA_LLM_SECONDS to less"):
        list(doctor._models(arguments))
    monkeypatch.setenv("BARISTA_LLM_SECONDS", "9.9")
    llm.otherwise = [TEA]
    assert list(doctor._models(arguments))[-1][1].startswith(f"{MODEL} on 127.0.0.1 answered in")
    llm.otherwise = 401
    with pytest.raises(BaristaError, match=r"status 401; check OPENAI_API_KEY$"):
        list(doctor._models(arguments))
    llm.otherwise = 503
    with pytest.raises(BaristaError, match="status 503; wait until it has loaded its model"):
        list(doctor._models(arguments))


@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("OPENAI_BASE_URL", None),
        ("OPENAI_BASE_URL", " "),
        ("OPENAI_BASE_URL", f"{KEY}@127.0.0.1/v1"),
        ("OPENAI_API_KEY", f"“{KEY}”"),
        ("BARISTA_LLM_SECONDS", "nan"),
        ("BARISTA_LLM_OPTIONS", "[0]"),
    ],
)
def test_a_missing_or_bad_variable_is_refused_by_name(llm, barista, monkeypatch, variable, value):
    monkeypatch.setenv(variable, value) if value else monkeypatch.delenv(variable)
    status, _, err = barista("chat", "--model", MODEL)
    assert status == 1 and f"set {variable} to" in err and KEY not in err
    assert len(err.splitlines()) == 1 and llm.requests == []
