"""Listens on a port, and serves the pages from a thread of its own."""

import errno
import ipaddress
import os
import socket
import threading

import uvicorn
from starlette.types import ASGIApp

from barista_dialogue.domain.errors import BaristaError

FIRST_PORT = 8470
_PORTS = 100
_GRACE_SECONDS = 1


class Server:
    def __init__(self, host: str, port: int) -> None:
        """Take the port now. With 0, that is the first free one from `FIRST_PORT`."""
        self._socket = _listen(host, port)
        address, self.port = self._socket.getsockname()[:2]
        self.address = ipaddress.ip_address(address)
        self._running: tuple[uvicorn.Server, threading.Thread] | None = None

    def start(self, app: ASGIApp) -> None:
        # An access log would hold the tokens, and a warning for each stray packet helps nobody.
        config = uvicorn.Config(
            app,
            access_log=False,
            log_level="error",
            lifespan="off",
            ws="none",
            proxy_headers=False,
            server_header=False,
            timeout_graceful_shutdown=_GRACE_SECONDS,
        )
        server = uvicorn.Server(config)
        thread = threading.Thread(target=server.run, args=[[self._socket]], daemon=True)
        thread.start()
        self._running = server, thread

    def stop(self) -> None:
        if self._running:
            server, thread = self._running
            server.should_exit = True
            thread.join(3 * _GRACE_SECONDS)
        self._socket.close()

    def origin(self, host: str | None = None) -> str:
        """`host` says what this computer is called, where it listens on all its addresses."""
        name = (host or socket.gethostname()) if self.address.is_unspecified else str(self.address)
        name = f"[{name}]" if ":" in name else name
        return f"http://{name}:{self.port}"


def _listen(host: str, port: int) -> socket.socket:
    family = socket.AF_INET6 if ":" in host else socket.AF_INET
    try:
        address = socket.getaddrinfo(host.strip("[]"), None, family)[0][4][0]
    except (OSError, UnicodeError):
        raise BaristaError(
            f"web_host must be an address of this computer, such as 127.0.0.1, not {host[:40]!r}"
        ) from None
    for candidate in [port] if port else range(FIRST_PORT, FIRST_PORT + _PORTS):
        try:
            return socket.create_server((address, candidate), family=family)
        except OSError as error:
            if error.errno != errno.EADDRINUSE:
                reason = os.strerror(error.errno or 0)
                raise BaristaError(
                    f"cannot serve the pages with web_host {host} and web_port {port}: {reason}"
                ) from None
    taken = f"port {port} is" if port else f"the {_PORTS} ports from {FIRST_PORT} are"
    raise BaristaError(f"{taken} taken; stop the program that listens there, or change web_port")
