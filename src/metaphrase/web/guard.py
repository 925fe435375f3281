"""What a request must pass before the application sees it: its host, its origin, its size and the server's load."""

import asyncio
from collections.abc import Iterable
from urllib.parse import urlsplit

from starlette.datastructures import Headers
from starlette.exceptions import HTTPException
from starlette.responses import JSONResponse
from starlette.types import ASGIApp, Message, Receive, Scope, Send

from metaphrase.web import limits

_POLICY = b"default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
_HEADERS = [
    (b"cache-control", b"no-store"),
    (b"content-security-policy", _POLICY),
    (b"cross-origin-resource-policy", b"same-origin"),
    (b"x-content-type-options", b"nosniff"),
]


class Guard:
    """ASGI middleware. It runs on the event loop alone, so its counts need no lock."""

    def __init__(self, app: ASGIApp, hosts: Iterable[str], origins: Iterable[str]) -> None:
        self._app = app
        self._hosts = {"localhost", "127.0.0.1", "::1", *map(str.lower, hosts)}
        self._origins = set(origins)
        self._open_requests = 0
        self._open_bytes = 0

    async def __call__(self, scope: Scope, receive: Receive, send: Send) -> None:
        if scope["type"] != "http":
            return await self._app(scope, receive, send)

        async def send_with_headers(message: Message) -> None:
            await send({**message, "headers": [*message["headers"], *_HEADERS]} if "headers" in message else message)

        try:
            self._check_caller(scope)
            await (self._admit if scope["method"] == "POST" else self._app)(scope, receive, send_with_headers)
        except HTTPException as refusal:
            response = JSONResponse({"detail": refusal.detail}, refusal.status_code, refusal.headers)
            await response(scope, receive, send_with_headers)

    def _check_caller(self, scope: Scope) -> None:
        headers = Headers(scope=scope)
        host, origin = headers.get("host", "").lower(), headers.get("origin")
        # A page elsewhere can point its own name at this machine, but it cannot make the browser send one of ours.
        own_address = (scope.get("server") or ["localhost"])[0]
        if _host_name(host) not in {*self._hosts, own_address}:
            raise HTTPException(400, "this host name is not served; start the server with --allow-host NAME to add it")
        if origin not in {None, f"http://{host}", f"https://{host}", *self._origins}:
            raise HTTPException(403, "this origin is not served; start the server with --allow-origin URL to add it")

    async def _admit(self, scope: Scope, receive: Receive, send: Send) -> None:
        """Count a body while it arrives, whatever length it declared, and until its answer is sent."""
        limit = limits.FILE_BYTES if scope["path"].endswith("/api/text") else limits.BODY_BYTES
        _check_size(int(Headers(scope=scope).get("content-length", 0)), limit)
        if self._open_requests >= limits.OPEN_REQUESTS:
            raise _busy()
        deadline: float | None = asyncio.get_running_loop().time() + limits.RECEIVE_SECONDS
        size = 0

        async def receive_within_limits() -> Message:
            nonlocal size, deadline
            try:
                async with asyncio.timeout_at(deadline):
                    message = await receive()
            except TimeoutError:
                raise HTTPException(408, f"the body did not arrive within {limits.RECEIVE_SECONDS} seconds") from None
            if not message.get("more_body"):
                deadline = None  # later calls only ask whether the client has left
            arrived = len(message.get("body", b""))
            size += arrived
            self._open_bytes += arrived
            _check_size(size, limit)
            # Short bodies are bounded by their number, so a queue of long ones need not shut them out.
            if size > limits.SHORT_BYTES and self._open_bytes > limits.OPEN_BYTES:
                raise _busy()
            return message

        self._open_requests += 1
        try:
            await self._app(scope, receive_within_limits, send)
        finally:
            self._open_requests -= 1
            self._open_bytes -= size


def _host_name(host: str) -> str | None:
    try:
        return urlsplit(f"//{host}").hostname
    except ValueError:
        return None


def _check_size(size: int, limit: int) -> None:
    if size > limit:
        advice = "send the text in parts, or use `metaphrase analyze`"
        raise HTTPException(413, f"the request is larger than the limit of {limit:,} bytes; {advice}")


def _busy() -> HTTPException:
    return HTTPException(503, "the server is busy; try again in a moment", {"Retry-After": "1"})
