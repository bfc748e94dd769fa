"""The answer to each HTTP request: one of the page's files, a refusal, or a WebSocket."""

from __future__ import annotations

import json
import re
import socket
from contextlib import suppress
from functools import cache
from http import HTTPStatus
from ipaddress import ip_address
from pathlib import Path
from urllib.parse import urlsplit

from websockets.datastructures import Headers
from websockets.http11 import Request, Response

from paravent.core.text.messages import LANGUAGES
from paravent.seats.page.words import page_words

_TYPES = {".html": "text/html", ".css": "text/css", ".js": "text/javascript", ".svg": "image/svg+xml"}
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([a-z0-9._-]+))(?::[0-9]{1,5})?")
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'{socket}; "
    "base-uri 'none'; form-action 'none'; frame-ancestors 'none'; require-trusted-types-for 'script'"
)


@cache
def _files() -> dict[str, tuple[str, bytes]]:
    """By path. Nothing else is ever served."""
    found = {
        f"/{file.name}": (_TYPES[file.suffix], file.read_bytes())
        for file in (Path(__file__).parent / "static").iterdir()
        if file.suffix in _TYPES
    }
    found["/"] = found.pop("/index.html")
    return found | {
        f"/words-{language}.json": ("application/json", json.dumps(page_words(language)).encode())
        for language in LANGUAGES
    }


class Site:
    def __init__(self, public_name: str, public_url: str) -> None:
        proxy, machine = urlsplit(public_url.lower()), socket.gethostname().lower()
        self._proxy_origin = f"{proxy.scheme}://{proxy.netloc}" if public_url else None
        self._names = {"localhost", machine, f"{machine}.local", public_name.lower(), proxy.hostname}

    def _is_own(self, host: str) -> bool:
        """Another site can point a name of its own at this machine. It can't do so with a bare address."""
        match = _HOST.fullmatch(host)
        with suppress(ValueError):
            return bool(match and (match[2] in self._names or ip_address(match[1] or match[2])))
        return False

    def answer(self, request: Request) -> Response | None:
        """None lets the request become a WebSocket."""
        hosts = [host.lower() for host in request.headers.get_all("Host")]
        if len(hosts) != 1 or not self._is_own(hosts[0]):
            return _response(
                HTTPStatus.FORBIDDEN, b"This table isn't served under that name. See --web-url.\n"
            )
        path = request.path.partition("?")[0]
        if path == "/socket":
            origins = [origin.lower() for origin in request.headers.get_all("Origin")]
            is_own = origins in ([f"http://{hosts[0]}"], [self._proxy_origin])
            return (
                None
                if is_own
                else _response(HTTPStatus.FORBIDDEN, b"Only the table's own page may connect.\n")
            )
        if path not in _files():
            return _response(HTTPStatus.NOT_FOUND, b"There is no such page.\n")
        kind, body = _files()[path]
        # For Safari before 15.4, 'self' covers no WebSocket.
        return _response(
            HTTPStatus.OK, body, kind, f" ws://{hosts[0]} wss://{hosts[0]}" * ("[" not in hosts[0])
        )


def _response(status: HTTPStatus, body: bytes, kind: str = "text/plain", sockets: str = "") -> Response:
    headers = {
        "Content-Type": f"{kind}; charset=utf-8",
        "Content-Length": str(len(body)),
        "Content-Security-Policy": _POLICY.format(socket=sockets),
        "X-Content-Type-Options": "nosniff",
        "Referrer-Policy": "no-referrer",
        "Cross-Origin-Resource-Policy": "same-origin",
        "Cache-Control": "no-store",
        "Connection": "close",
    }
    return Response(status.value, status.phrase, Headers(headers), body)
