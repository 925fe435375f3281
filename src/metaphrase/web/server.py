"""Listen on a port, and run the application there."""

import errno
import os
import socket

import uvicorn
from starlette.types import ASGIApp

from metaphrase.errors import MetaphraseError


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


def make_server(app: ASGIApp) -> uvicorn.Server:
    # An access log would keep whatever a caller put in the address.
    return uvicorn.Server(uvicorn.Config(app, access_log=False, log_level="error", ws="none", server_header=False))
