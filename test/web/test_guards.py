"""Who may ask for what, through a real socket on loopback."""

import ipaddress
import socket
import stat
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from platformdirs import user_data_path
from screens import DEADLINE_SECONDS, Screens

from barista_dialogue.domain.errors import BaristaError
from barista_dialogue.web.addresses import note_site
from barista_dialogue.web.server import FIRST_PORT, Server
from barista_dialogue.web.tokens import Tokens, load_tokens

TOKENS = Tokens(tablet="t" * 22, counter="c" * 22)
TABLET, STAFF = (f"Bearer {token}" for token in (TOKENS.tablet, TOKENS.counter))
TABLET_POSTS = [
    f"/tablet/api/{name}"
    for name in ("tap", "say", "check-in", "finish", "face", "new-line", "quote", "change")
]
COUNTER_POSTS = [
    *(f"/counter/api/{name}" for name in ("command", "answer", "change", "till", "mark", "seen")),
    *(f"/counter/api/{name}" for name in ("sold-out", "find", "export", "merge", "forget")),
]
PAUSE = ("/counter/api/command", {"kind": "pause"})


@pytest.fixture(scope="module")
def local(tmp_path_factory):
    with closing(Screens(tmp_path_factory.mktemp("local") / "cafe.db")) as screens:
        yield screens


@pytest.fixture(scope="module")
def locked(tmp_path_factory):
    with closing(Screens(tmp_path_factory.mktemp("locked") / "cafe.db", tokens=TOKENS)) as screens:
        yield screens


def test_without_a_token_only_scripts_and_styles_are_served(locked):
    for given_token in ("", "Bearer ", "Bearer wrong", "Bearer é", TABLET[:-1]):
        for path in ("/", "/tablet", "/tablet/api/state", "/counter", "/counter/api/queue"):
            assert locked.call(path, authorization=given_token)[0] == 401
        for path in TABLET_POSTS + COUNTER_POSTS:
            assert locked.call(path, {}, authorization=given_token)[0] == 401
    assert locked.call("/static/tablet.js")[0] == 200
    assert locked.call("/static/../tokens.py")[0] == 404


def test_the_tablets_token_opens_nothing_of_the_counters(locked):
    assert locked.call(f"/tablet?token={TOKENS.tablet}")[0] == 200
    assert locked.call("/tablet/api/state", authorization=TABLET)[0] == 200
    for path in ("/counter", "/counter/api/state", "/counter/api/queue"):
        assert locked.call(path, authorization=STAFF)[0] == 200
        assert locked.call(path, authorization=TABLET)[0] == 403
        assert locked.call(f"{path}?token={TOKENS.tablet}")[0] == 403
        for detour in ("/tablet/..", "/static/..", "/tablet/%2e%2e", "/"):
            assert locked.call(detour + path, authorization=TABLET)[0] in (403, 404)
    for path in COUNTER_POSTS:
        assert locked.call(path, {}, authorization=TABLET)[0] == 403


def test_the_displays_token_opens_the_numbers_and_nothing_else(locked):
    own = f"Bearer {TOKENS.pickup}"
    locked.place(name="Ada Quill")
    for path in ("/pickup", "/pickup/api/numbers"):
        statuses = [locked.call(path, authorization=one)[0] for one in (own, STAFF, TABLET, "")]
        assert statuses == [200, 200, 403, 401]
    assert locked.call("/pickup/api/numbers", authorization=own)[1] == {"making": [1], "ready": []}
    for path in ("/", "/tablet/api/state", "/counter/api/queue", "/counter/api/orders.csv"):
        assert locked.call(path, authorization=own)[0] == 403
    for path in TABLET_POSTS + COUNTER_POSTS:
        assert locked.call(path, {}, authorization=own)[0] == 403


def test_only_the_demo_offers_faces_and_only_its_own(locked):
    def choose(face, token):
        offered = locked.call("/tablet/api/state", authorization=token)[1]["demo"] is not None
        return offered, locked.call("/tablet/api/face", {"face": face}, authorization=token)[0]

    assert choose("demo-a", STAFF) == (False, 403)
    locked.scene.demo = True
    assert choose("demo-a", TABLET) == (False, 403)
    assert choose("41", STAFF) == (True, 400)
    assert choose("demo-a", STAFF) == (True, 202)


def test_other_origins_are_refused(local):
    for origin in ("http://cafe.invalid", "null", "http://127.0.0.1:1", "http://127.0.0.1"):
        assert local.call(*PAUSE, origin=origin)[0] == 403
        assert local.call("/counter/api/queue", origin=origin)[0] == 403
    elsewhere = {"sec_fetch_site": "cross-site"}
    assert local.call("/counter/api/queue", **elsewhere, sec_fetch_dest="script")[0] == 403
    assert local.call("/counter", **elsewhere, sec_fetch_dest="document")[0] == 200
    assert local.call(*PAUSE, content_type="text/plain")[0] == 415
    assert local.call(*PAUSE, origin=f"http://127.0.0.1:{local.port}")[0] == 202


@pytest.mark.parametrize(
    ("host", "statuses"),
    [
        ("LOCALHOST:9", (200, 200)),
        ("[::1]:8470", (200, 200)),
        ("192.0.2.7:8470", (403, 200)),
        ("cafe.invalid", (403, 403)),
        ("127.0.0.1.cafe.invalid", (403, 403)),
        ("cafe.invalid@127.0.0.1", (403, 403)),
        ("[", (403, 403)),
    ],
)
def test_foreign_host_headers_are_refused(local, locked, host, statuses):
    asked = [one.call("/counter", host=host, authorization=STAFF)[0] for one in (local, locked)]
    assert tuple(asked) == statuses


@pytest.mark.parametrize(
    "rest",
    [
        b"Content-Length: 65537\r\n\r\n",
        b"Transfer-Encoding: chunked\r\n\r\n10001\r\n" + b" " * 65537 + b"\r\n",
    ],
    ids=["announced", "chunked"],
)
def test_a_long_body_is_refused_without_waiting_for_its_end(local, rest):
    start = (
        b"POST /tablet/api/say HTTP/1.1\r\nHost: localhost\r\nContent-Type: application/json\r\n"
    )
    with socket.create_connection(("127.0.0.1", local.port), DEADLINE_SECONDS) as link:
        link.sendall(start + rest)
        assert link.recv(12, socket.MSG_WAITALL) == b"HTTP/1.1 413"


@pytest.mark.parametrize(
    ("route", "body", "words"),
    [
        ("say", b"{", "Invalid JSON"),
        ("say", b"\xff\xfe", "Invalid JSON"),
        ("say", b"[" * 50_000, "Invalid JSON"),
        ("say", {"text": "\ud800"}, "Invalid JSON"),
        ("say", {"text": 5}, "text: Input should be a valid string"),
        ("say", {"text": "a\0b"}, "NUL"),
        ("say", {"text": " "}, "empty"),
        ("say", {"text": "a" * 1001}, "the limit is 1,000"),
        ("tap", {"kind": "name", "value": "a" * 101}, "the limit is 100"),
        ("tap", {"kind": "yes", "turn": 2**32}, "turn"),
        ("tap", {"kind": "dance"}, "kind"),
    ],
    ids=range(11),
)
def test_a_bad_body_is_explained(local, route, body, words):
    status, answer = local.call(f"/tablet/api/{route}", body)
    assert status == 400 and words in answer["error"]


_KEYS = ["id", "kind", "text", "name", "status", "sold_out", "keep", "other", "visit", "revision"]
_WORDS = st.sampled_from(["made", "name", "end_visit", "latte"])
_VALUES = st.none() | st.booleans() | st.integers() | st.text(max_size=9) | _WORDS


@settings(max_examples=40)
@given(
    st.sampled_from(TABLET_POSTS + COUNTER_POSTS),
    st.fixed_dictionaries(dict.fromkeys(_KEYS, _VALUES)),
)
def test_no_body_breaks_a_route(local, path, body):
    status, answer = local.call(path, body)
    assert status < 300 or (status < 500 and answer["error"])


_NAMES = st.sampled_from(["", "latte", "size", "large", "syrup", "vanilla", "pie"])
_COUNTS = st.integers(-1, 25)
_CHANGES = st.fixed_dictionaries(
    {"item": _NAMES},
    optional={"place": _COUNTS, "cups": _COUNTS, "quantity": _COUNTS, "note": st.text(max_size=9)}
    | {"chosen": st.dictionaries(_NAMES, st.dictionaries(_NAMES, _COUNTS))},
)


@settings(max_examples=40)
@given(st.lists(_CHANGES, min_size=1, max_size=3), st.booleans())
def test_no_change_breaks_the_till_or_a_quote(local, changes, place):
    entry = {"changes": [{"item": "cookie"}, *changes], "place": place}
    for path, body in [("/counter/api/till", entry), ("/tablet/api/quote", changes[0])]:
        status, answer = local.call(path, body)
        assert status == 200 or (status == 400 and answer["error"])


def test_every_answer_carries_the_policy_and_none_is_logged(local, capfd):
    for path in ("/tablet", "/counter?token=secret", "/static/page.js", "/nowhere"):
        policy = local.exchange(path)[0].getheader("Content-Security-Policy")
        assert "default-src 'none'" in policy and "unsafe" not in policy
    assert "secret" not in "".join(capfd.readouterr())


def test_tokens_are_private_lasting_and_each_robots_own():
    tokens = load_tokens("/barista")
    assert tokens == load_tokens("/barista") != load_tokens("/cafe/second")
    assert tokens.tablet not in repr(tokens)
    file = user_data_path("barista_dialogue") / "tokens.barista.json"
    assert stat.S_IMODE(file.stat().st_mode) == 0o600
    file.write_bytes(b"\xef\xbb\xbf" + file.read_bytes().replace(b"\n", b"\r\n"))
    assert load_tokens("/barista") == tokens
    for content in ("", file.read_text().replace(tokens.tablet, tokens.counter)):
        file.write_text(content)
        with pytest.raises(BaristaError, match="delete it"):
            load_tokens("/barista")


def test_a_taken_port_is_an_error_only_if_it_was_asked_for():
    first, second = Server("localhost", 0), Server("127.0.0.1", 0)
    assert first.address.is_loopback and FIRST_PORT <= first.port != second.port
    with pytest.raises(BaristaError, match=f"port {first.port} is taken"):
        Server("127.0.0.1", first.port)
    first.stop()
    second.stop()


def test_an_address_names_the_computer_where_it_listens_on_all():
    server = Server("127.0.0.1", 0)
    server.stop()
    server.address = ipaddress.ip_address("0.0.0.0")
    assert server.origin("192.0.2.7") == f"http://192.0.2.7:{server.port}"
    assert socket.gethostname() in server.origin()


def test_a_command_prints_the_addresses_of_a_robot_that_has_run(barista):
    status, _, errors = barista("screens")
    assert status == 1 and "start it first" in errors
    note_site("/barista", "http://127.0.0.1:8470", has_tokens=False)
    assert barista("screens")[1].split()[1::2] == [
        f"http://127.0.0.1:8470/{page}" for page in ("tablet", "counter", "pickup")
    ]
