"""Listen on a port, and run the application there."""

import asyncio
import errno
import os
import socket
from types import FrameType

import uvicorn
from starlette.types import ASGIApp

from metaphrase.errors import MetaphraseError

_GRACE_SECONDS = 1


def listen(host: str, port: int) -> socket.socket:
    """A listening socket. Port 0 takes any free one."""
    try:
        listener = socket.create_server((host, port), family=socket.AF_INET6 if ":" in host else socket.AF_INET)
    except OSError as error:
        if error.errno == errno.EADDRINUSE:
            raise MetaphraseError(f"port {port} is in use; stop what uses it, or choose another with --port") from error
        cause = os.strerror(error.errno) if error.errno and error.errno > 0 else "no such host"
        raise MetaphraseError(f"cannot listen on {host}, port {port} ({cause}); change --host or --port") from error
    # Connections inherit this. Without it, each answer's body waits 40 ms for its head to be acknowledged.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


class _Server(uvicorn.Server):
    """It holds nothing that must be saved, so it does not keep its user waiting when told to stop."""

    async def shutdown(self, sockets: list[socket.socket] | None = None) -> None:
        asyncio.get_running_loop().call_later(_GRACE_SECONDS, self._hang_up)
        await super().shutdown(sockets)

    def _hang_up(self) -> None:
        for connection in list(self.server_state.connections):
            connection.transport.abort()

    def handle_exit(self, sig: int, frame: FrameType | None) -> None:
        if self.should_exit:
            exit_at_once(sig, frame)
        super().handle_exit(sig, frame)


def exit_at_once(sig: int, frame: FrameType | None) -> None:
    """A signal handler. An ordinary exit would wait for the threads, and print a traceback if interrupted there."""
    os._exit(128 + sig)


def make_server(app: ASGIApp) -> uvicorn.Server:
    # An access log would keep whatever a caller put in the address.
    return _Server(uvicorn.Config(app, access_log=False, log_level="error", ws="none", server_header=False))
