import http.client
import threading
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

import metaphrase
from metaphrase.web import limits

SHORT = {"text": "Prices soared."}
LONG = {"text": " " * limits.SHORT_BYTES}


def unfinished_post(client, headers, sent=b""):
    """The status of a request whose body never ends."""
    with closing(http.client.HTTPConnection("127.0.0.1", client.base_url.port, timeout=60)) as connection:
        connection.putrequest("POST", "/api/analyze")
        for name, value in headers.items():
            connection.putheader(name, value)
        connection.endheaders(sent)
        return connection.getresponse().status


def test_a_declared_size_past_the_limit_is_refused_unread(client):
    assert unfinished_post(client, {"content-length": limits.BODY_BYTES + 1}) == 413


def test_an_undeclared_size_is_refused_when_it_passes_the_limit(client):
    chunk = b"%x\r\n%s\r\n" % (limits.BODY_BYTES + 1, b" " * (limits.BODY_BYTES + 1))
    assert unfinished_post(client, {"transfer-encoding": "chunked"}, chunk) == 413


def test_a_client_that_sends_it_all_learns_the_limit(client):
    answer = client.post("/api/analyze", json={"text": "a" * 3 * limits.BODY_BYTES})
    assert answer.status_code == 413
    assert f"{limits.BODY_BYTES:,} bytes" in answer.json()["detail"]


def test_a_file_has_a_larger_limit(client):
    sizes = (limits.BODY_BYTES + 1, limits.FILE_BYTES + 1)
    assert [client.post("/api/text?suffix=csv", content=b" " * size).status_code for size in sizes] == [422, 413]


def test_a_body_at_the_limit_is_served(client):
    assert client.post("/api/analyze", content=b'{"text": "Hi"}'.ljust(limits.BODY_BYTES)).json()["words"] == 1


def test_a_stalled_body_gives_up_its_place(client, monkeypatch):
    monkeypatch.setattr(limits, "OPEN_REQUESTS", 1)
    with monkeypatch.context() as patch:
        patch.setattr(limits, "RECEIVE_SECONDS", 0.05)
        assert unfinished_post(client, {"content-length": 100}, b"{") == 408
    assert client.post("/api/analyze", json=SHORT).status_code == 200


@pytest.fixture
def occupied(serve, monkeypatch):
    """A client of a server that is in the middle of a long text, and a function that lets it finish."""
    analyzer, started, released = metaphrase.load(threads=1), threading.Event(), threading.Event()
    analyze = analyzer.analyze

    def held(document):
        if document.text == LONG["text"]:
            started.set()
            released.wait()
        return analyze(document)

    def finish():
        released.set()
        assert first.result().status_code == 200
        time.sleep(0.05)  # the place is given up just after the answer is sent

    monkeypatch.setattr(analyzer, "analyze", held)
    client = serve(analyzer)
    with ThreadPoolExecutor(1) as pool:
        first = pool.submit(client.post, "/api/analyze", json=LONG)
        assert started.wait(60)
        yield client, finish
        released.set()


@pytest.mark.parametrize(("limit", "value", "short"), [("OPEN_REQUESTS", 1, 503), ("OPEN_BYTES", 40_000, 200)])
def test_overload_is_refused_until_it_passes(occupied, monkeypatch, limit, value, short):
    client, finish = occupied
    monkeypatch.setattr(limits, limit, value)
    refused = client.post("/api/analyze", json=LONG)
    assert (refused.status_code, refused.headers["retry-after"]) == (503, "1")
    assert client.post("/api/analyze", json=SHORT).status_code == short
    assert client.get("/health").status_code == 200
    finish()
    assert client.post("/api/analyze", json=LONG).status_code == 200


@pytest.mark.parametrize("host", ["localhost", "LOCALHOST:8000", "127.0.0.1:1", "[::1]:8000"])
def test_own_host_names_are_served(client, host):
    assert client.get("/health", headers={"host": host}).status_code == 200


@pytest.mark.parametrize("host", ["other.test", "localhost.other.test", "127.0.0.1.other.test:8000", "[::1", ""])
@pytest.mark.parametrize("path", ["/", "/health"])
def test_a_foreign_host_name_is_refused(client, host, path):
    answer = client.get(path, headers={"host": host})
    assert answer.status_code == 400
    assert "--allow-host" in answer.json()["detail"]


@pytest.mark.parametrize("origin", ["https://other.test", "http://127.0.0.1:1", "null"])
@pytest.mark.parametrize("method", ["POST", "OPTIONS"])
def test_another_origin_is_refused(client, origin, method):
    headers = {"origin": origin, "access-control-request-method": "POST"}
    answer = client.request(method, "/api/analyze", json=SHORT, headers=headers)
    assert answer.status_code == 403
    assert "access-control-allow-origin" not in answer.headers


def test_listed_hosts_and_origins_are_served(serve, analyzer):
    client = serve(analyzer, hosts=["Lab.test"], origins=["https://course.test/"])
    headers = {"host": "lab.test:8000", "origin": "https://course.test"}
    asking = {"access-control-request-method": "POST", "access-control-request-headers": "content-type"}
    for answer in (
        client.options("/api/analyze", headers=headers | asking),
        client.post("/api/analyze", json=SHORT, headers=headers),
    ):
        assert (answer.status_code, answer.headers["access-control-allow-origin"]) == (200, "https://course.test")
    assert client.post("/api/analyze", json=SHORT, headers={"origin": "https://other.test"}).status_code == 403


def test_answers_are_not_cached_and_the_page_loads_nothing_foreign(client):
    assert client.post("/api/analyze", json=SHORT).headers["cache-control"] == "no-store"
    assert client.get("/").headers["content-security-policy"].startswith("default-src 'self'")
    assert client.get("/docs").status_code == 404
