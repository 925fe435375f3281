import threading
from contextlib import ExitStack, contextmanager

import httpx
import pytest

from metaphrase.web.app import create_app
from metaphrase.web.server import address, listen, make_server


@contextmanager
def served(analyzer, **options):
    """A client of a real server on a free loopback port."""
    with listen("127.0.0.1", 0) as listener:
        server = make_server(create_app(analyzer, **options))
        thread = threading.Thread(target=server.run, args=([listener],))
        thread.start()
        try:
            with httpx.Client(base_url=address(listener), timeout=120, trust_env=False) as client:
                yield client
        finally:
            server.should_exit = True
            thread.join()


@pytest.fixture(scope="session")
def client(analyzer):
    with served(analyzer) as client:
        yield client


@pytest.fixture
def serve():
    """Starts a server for one test."""
    with ExitStack() as stack:
        yield lambda analyzer, **options: stack.enter_context(served(analyzer, **options))
