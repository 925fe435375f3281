import os
import shutil
import threading
from contextlib import ExitStack, contextmanager

import httpx
import pytest
from browsing import LAPTOP, PHONE
from playwright.sync_api import sync_playwright
from stand_in import StandIn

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


@pytest.fixture
def stand_in(serve):
    """It depends on `serve`, so that it is released before a server waits for it."""
    yield (analyzer := StandIn())
    analyzer.release()


@pytest.fixture(scope="module")
def browser(tmp_path_factory):
    with sync_playwright() as playwright:
        if os.environ.get("TEST_BROWSER") == "firefox":
            folder, program = tmp_path_factory.mktemp("downloads"), shutil.which("firefox")
            firefox = playwright.firefox.launch(channel="moz-firefox", executable_path=program, downloads_path=folder)
            firefox.downloads = folder
            yield firefox
        else:  # without one on the PATH, Playwright looks for its own build
            yield playwright.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def visit(browser, serve):
    """Opens the page of a client's server. The page must raise no error, and ask nothing of another server."""
    errors, foreign = [], []
    with ExitStack() as stack:

        def opened(client, viewport=LAPTOP):
            page = stack.enter_context(browser.new_context(viewport=viewport)).new_page()
            own = str(client.base_url)
            page.on("pageerror", lambda error: errors.append(error))
            page.on("request", lambda request: own in request.url or foreign.append(request.url))
            page.goto(own)
            return page

        yield opened
    assert errors == foreign == []


@pytest.fixture(params=[LAPTOP, PHONE], ids=["laptop", "phone"])
def viewport(request):
    return request.param
