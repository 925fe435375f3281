import http.client
import json
import time
from contextlib import closing

import pytest
from stand_in import SPEECH

from metaphrase.records import Document
from metaphrase.web import limits

NOVEL = f"{SPEECH}\n" * 4


@pytest.mark.parametrize(
    ("path", "body"),
    [
        ("view", {"text": NOVEL}),
        ("analyze", {"text": NOVEL}),
        ("batch", {"texts": ["Hope faded.", NOVEL]}),
        ("batch", {"texts": [SPEECH[:9000]] * 20}),
    ],
    ids=["view", "analyze", "batch with a novel", "batch"],
)
def test_work_stops_when_its_client_has_left(serve, stand_in, caplog, path, body):
    client = serve(stand_in)
    stand_in.hold_after(0)
    with closing(http.client.HTTPConnection("127.0.0.1", client.base_url.port)) as connection:
        connection.request("POST", f"/api/{path}", json.dumps(body))
        while not any(len(text) > 1000 for text in stand_in.texts):
            time.sleep(0.01)
    time.sleep(0.2)
    stand_in.release()
    # Long requests take turns, so abandoned work would go on between these.
    for _ in range(3):
        assert client.post("/api/analyze", json={"text": " " * limits.SHORT_BYTES}).status_code == 200
    assert sum(len(text) for text in stand_in.texts if text.strip()) <= limits.SHORT_BYTES
    assert not [record for record in caplog.records if record.levelname == "ERROR"]


def test_an_answer_may_take_longer_than_a_body_may(serve, stand_in, monkeypatch):
    monkeypatch.setattr(limits, "RECEIVE_SECONDS", 0.5)
    analyze = stand_in.analyze
    monkeypatch.setattr(stand_in, "analyze", lambda document: time.sleep(0.1) or analyze(document))
    lines = serve(stand_in).post("/api/view", json={"text": SPEECH}).text.splitlines()
    assert "".join(json.loads(line)["record"]["text"] for line in lines) == SPEECH


def test_a_batch_of_long_and_short_texts_keeps_its_order_and_numbers(serve, stand_in):
    texts = ["Prices soared.", SPEECH, "", "Costs soared.", SPEECH[:20_000], SPEECH[:20_000]]
    expected = [stand_in.analyze(Document(text, str(number))).to_dict() for number, text in enumerate(texts, 1)]
    client = serve(stand_in)
    assert client.post("/api/batch", json={"texts": texts}).json() == expected
    assert client.post("/api/batch", json={"texts": []}).json() == []
