import json
from concurrent.futures import ThreadPoolExecutor

import pytest
import schemathesis
from hypothesis import HealthCheck, given, settings
from hypothesis import strategies as st
from schemathesis.checks import not_a_server_error
from schemathesis.specs.openapi.checks import (
    content_type_conformance,
    negative_data_rejection,
    response_schema_conformance,
    status_code_conformance,
)

import metaphrase
from metaphrase import Document
from metaphrase.web import limits


def test_id_and_meta_are_carried(client, analyzer):
    body = {"text": "Prices soared.", "id": "a7", "meta": {"speaker": "Zoë", "year": 1962}}
    assert client.post("/api/analyze", json=body).json() == analyzer.analyze(Document(**body)).to_dict()


def test_a_batch_keeps_order_and_numbers_its_texts(client, analyzer):
    answer = client.post("/api/batch", json={"texts": ["Hope faded.", {"text": "", "id": 70}, {"text": "Time flies."}]})
    expected = analyzer.analyze_many(["Hope faded.", Document("", "70"), "Time flies."])
    assert answer.json() == [analysis.to_dict() for analysis in expected]


@pytest.mark.parametrize("words", [("blind", "alley", None), ("devour", "book", "verb-object")])
def test_pair(client, analyzer, words):
    answer = client.post("/api/pair", json=dict(zip(("first", "second", "relation"), words, strict=True)))
    assert answer.json() == analyzer.pair(*words).to_dict()


def test_health_names_the_model(client, analyzer):
    assert client.get("/health").json() == {"status": "ok", "model": analyzer.model.id}


def test_sixteen_clients_each_get_their_own_answer(client, analyzer):
    texts = [f"Rumor {number} poisoned the debate. " * (1 + number % 5) + "Prices soared." for number in range(48)]
    with ThreadPoolExecutor(16) as pool:
        answers = list(pool.map(lambda text: client.post("/api/analyze", json={"text": text}).json(), texts))
    assert answers == [analyzer.analyze(text).to_dict() for text in texts]


@pytest.mark.parametrize("start", [b"", b"\xef\xbb\xbf"])
@pytest.mark.parametrize("headers", [{}, {"content-type": "application/x-www-form-urlencoded"}])
def test_json_is_read_whatever_its_declared_type(client, headers, start):
    answer = client.post("/api/analyze", content=start + '{"text": "café"}'.encode(), headers=headers)
    assert answer.json()["text"] == "café"


@pytest.mark.parametrize(
    ("path", "body", "status", "cause"),
    [
        ("analyze", b"", 422, "body: Field required"),
        ("analyze", b"Prices soared.", 400, "must be JSON"),
        ("analyze", b'{"text": "caf\xe9"}', 400, "UTF-8"),
        ("analyze", rb'{"text": "a \ud800 b"}', 400, "lone surrogates"),
        ("analyze", rb'{"text": "a", "meta": {"\udc00": 1}}', 400, "lone surrogates"),
        ("analyze", b'{"text": "a", "meta": {"x": NaN}}', 400, "must be JSON"),
        ("analyze", b"[" * 5000, 400, "recursion limit"),
        ("analyze", b"{}", 422, "text: Field required"),
        ("analyze", b'{"text": 7}', 422, "text: Input should be a valid string"),
        ("analyze", b'{"text": "a", "threshold": 0.2}', 422, "threshold: Extra inputs"),
        ("batch", b'{"texts": "one"}', 422, "texts: Input should be a valid list"),
        ("batch", b'{"texts": ["one", null]}', 422, "texts.1"),
        ("batch", json.dumps({"texts": [""] * (limits.BATCH_TEXTS + 1)}).encode(), 422, "at most 10000"),
        ("pair", b'{"first": "a", "second": "b", "relation": "c"}', 422, "'verb-object'"),
        ("pair", b'{"first": "", "second": ""}', 422, "word"),
    ],
    ids=lambda value: str(value)[:30],
)
def test_a_malformed_body_gets_one_clear_line(client, path, body, status, cause):
    answer = client.post(f"/api/{path}", content=body)
    assert answer.status_code == status
    assert cause in answer.json()["detail"]
    assert len(answer.text) < 250


@pytest.mark.parametrize("path", ["analyze", "batch"])
@pytest.mark.parametrize("value", ["1e999", "9" * 400, "[" * 190 + "]" * 190], ids=["infinite", "long", "deep"])
def test_odd_metadata_comes_back_as_valid_json(client, path, value):
    body = f'{{"text": "a", "meta": {{"x": {value}}}}}'
    answer = client.post(f"/api/{path}", content=body if path == "analyze" else f'{{"texts": [{body}]}}')
    assert answer.status_code == 200
    assert json.loads(answer.text, parse_constant=pytest.fail)


def test_a_failure_is_logged_without_the_text(serve, caplog, capfd, monkeypatch):
    analyzer, text = metaphrase.load(), "my diagnosis"
    client = serve(analyzer)
    assert client.post("/api/analyze", params={"text": text}, json={"text": text}).status_code == 200
    monkeypatch.setattr(analyzer, "analyze", lambda document: {}[document.text])
    assert client.post("/api/analyze", json={"text": text}).status_code == 500
    [logged] = [record.getMessage() for record in caplog.records if not record.name.startswith("http")]
    assert "KeyError" in logged
    assert "diagnosis" not in logged + "".join(capfd.readouterr())


@pytest.mark.parametrize("mode", list(schemathesis.GenerationMode))
@pytest.mark.parametrize("path", ["/api/analyze", "/api/batch", "/api/pair"])
def test_generated_requests_get_documented_answers(client, path, mode):
    operation = schemathesis.openapi.from_dict(client.get("/openapi.json").json())[path]["POST"]
    checks = [
        not_a_server_error,
        status_code_conformance,
        content_type_conformance,
        response_schema_conformance,
        negative_data_rejection,
    ]

    @settings(max_examples=25, suppress_health_check=list(HealthCheck))
    @given(st.data())
    def check(data):
        case = data.draw(operation.as_strategy(generation_mode=mode))
        case.call_and_validate(base_url=str(client.base_url), checks=checks)

    check()
