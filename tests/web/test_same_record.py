"""Every interface gives the same record. The page's is checked in test_page.py."""

import json

import pytest
import spacy
from click.testing import CliRunner

from metaphrase.cli import command

TEXTS = [
    "Critics attacked the plan, so the board pulled the plug.",
    "🚀🚀 Sales exploded at the café. <script>alert(1)</script>",
    "   Hope \t faded.\r\n\r\nThey called the whole\nmeeting off.\r\n",
    "“WE DON’T SEE PROFITS EVAPORATE,” she said\u200b, at a towering cost\u2028\x00.",
    "See https://example.org/deep-dive or `kill -9` #crushed. Die Preise sind gestiegen.",
    "  \n",
]


@pytest.fixture(scope="module")
def nlp():
    nlp = spacy.blank("en")
    nlp.add_pipe("metaphrase")
    return nlp


@pytest.mark.parametrize("text", TEXTS)
def test_same_record(analyzer, client, nlp, text):
    printed = CliRunner().invoke(command, ["analyze", "--format", "jsonl", "-t", text], catch_exceptions=False).stdout
    records = {
        "analyze_many": next(analyzer.analyze_many([text, *TEXTS])).to_dict(),
        "command": json.loads(printed),
        "HTTP": client.post("/api/analyze", json={"text": text}).json(),
        "HTTP batch": client.post("/api/batch", json={"texts": [text, *TEXTS]}).json()[0],
        "spaCy": nlp(text)._.analysis.to_dict(),
        "spaCy pipe": list(nlp.pipe([*TEXTS, text]))[-1]._.analysis.to_dict(),
    }
    assert records == dict.fromkeys(records, analyzer.analyze(text).to_dict())
