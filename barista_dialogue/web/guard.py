"""Decides who may ask for what, before any route sees the request."""

import ipaddress
import re
import secrets
import socket

from starlette.datastructures import MutableHeaders
from starlette.exceptions import HTTPException
from starlette.requests import Request
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from barista_dialogue.domain import limits
from barista_dialogue.web.bodies import refusal, too_large
from barista_dialogue.web.tokens import Tokens

_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; "
        "connect-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "X-Frame-Options": "DENY",
    "X-Content-Type-Options": "nosniff",
    "Referrer-Policy": "same-origin",
}
_HOST = re.compile(r"(?:\[(?P<v6>[0-9a-f:.]+)\]|(?P<name>[a-z0-9._-]+))(?::[0-9]{1,5})?")


class AccessControl:
    """Sets `request.state.staff`. Without tokens, everyone on this computer is staff."""

    def __init__(self, app: ASGIApp, host: str, tokens: Tokens | None) -> None:
        self._app, self._tokens = app, tokens
        self._names = {"localhost", host.lower()}
        if tokens:
            own = socket.gethostname().lower()
            self._names |= {own, f"{own}.local"}

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        async def send_with_headers(message: Message) -> None:
            if message["type"] == "http.response.start":
                headers = MutableHeaders(scope=message)
                headers.update(_HEADERS)
                headers.setdefault("Cache-Control", "no-store")
            await send(message)

        request, app = Request(scope), self._app
        try:
            self._check_source(request)
            request.state.staff = self._check_token(request)
            if int(request.headers.get("content-length", 0)) > limits.JSON_LINE_BYTES:
                raise too_large()
        except HTTPException as error:
            app = refusal(error)
        await app(scope, receive, send_with_headers)

    def _check_source(self, request: Request) -> None:
        host = request.headers.get("host", "").lower()
        if not self._is_ours(host):
            raise HTTPException(403, "this server does not go by that name; use its IP address")
        origin = request.headers.get("origin", f"http://{host}").lower()
        # A link from elsewhere may open a page, but nothing from elsewhere may embed or call one.
        foreign = request.headers.get("sec-fetch-site") in ("cross-site", "same-site")
        followed = request.method == "GET" and request.headers.get("sec-fetch-dest") == "document"
        if origin not in (f"http://{host}", f"https://{host}") or (foreign and not followed):
            raise HTTPException(403, "requests from other origins are refused")

    def _is_ours(self, host: str) -> bool:
        """Another site can point its own name at this computer, but it cannot own an address."""
        if not (parts := _HOST.fullmatch(host)):
            return False
        try:
            address = ipaddress.ip_address(parts["v6"] or parts["name"])
        except ValueError:
            return parts["name"] in self._names
        return address.is_loopback or self._tokens is not None

    def _check_token(self, request: Request) -> bool:
        """Whether the request is the staff's. A path that is not named here needs their token."""
        if self._tokens is None:
            return True
        bearer = request.headers.get("authorization", "").removeprefix("Bearer ")
        given = (bearer or request.query_params.get("token", "")).encode(errors="replace")
        staff = secrets.compare_digest(given, self._tokens.counter.encode())
        others = {"tablet": self._tokens.tablet, "pickup": self._tokens.pickup}
        opens = [
            page for page, own in others.items() if secrets.compare_digest(given, own.encode())
        ]
        area = request.scope["path"].removeprefix("/").partition("/")[0] or "tablet"
        if staff or area in ("static", *opens):
            return staff
        if opens:
            raise HTTPException(403, f"the {opens[0]} page's token does not open this")
        raise HTTPException(401, "this needs a token; `barista screens` prints the addresses")
