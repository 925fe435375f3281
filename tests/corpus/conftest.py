import io
import json
import re
import sys
from dataclasses import replace
from types import SimpleNamespace

import pytest

from metaphrase.cli import main
from metaphrase.records import Edit, apply_edits
from metaphrase.text.markup import Prose


@pytest.fixture
def run(monkeypatch, capfdbinary, tmp_path):
    """Run the command in this process, in an empty folder."""
    monkeypatch.chdir(tmp_path)

    def run(*arguments, stdin=b""):
        monkeypatch.setattr(sys, "argv", ["metaphrase", *map(str, arguments)])
        monkeypatch.setattr(sys, "stdin", io.TextIOWrapper(io.BytesIO(stdin)))
        with pytest.raises(SystemExit) as ended:
            main()
        out, err = capfdbinary.readouterr()
        records = [json.loads(line) for line in out.splitlines()] if out.startswith(b'{"format"') else []
        return SimpleNamespace(status=ended.value.code or 0, out=out, err=err.decode().splitlines(), records=records)

    return run


@pytest.fixture(autouse=True)
def loaded_once(monkeypatch, analyzer):
    """Runs with the default options share one analyzer."""
    real = type(analyzer)
    monkeypatch.setattr(
        "metaphrase.analyzer.Analyzer", lambda given: analyzer if given == analyzer.options else real(given)
    )


@pytest.fixture
def rose(analyzer, monkeypatch):
    """Each "soared" or "went sky high" in prose becomes "rose", whatever the model would choose."""
    parse_many = analyzer.parse_many

    def edited(documents, **options):
        for analysis, syntax in parse_many(documents, **options):
            prose = Prose(analysis.text)
            spans = [found.span() for found in re.finditer(r"soared|went\s+sky high", prose.text)]
            spans = [span for span in spans if not any(start <= span[0] < end for start, end in prose.technical)]
            edits = tuple(own for span in spans for own in prose.edits(Edit(*span, "rose")))
            yield replace(analysis, edits=edits, literal=apply_edits(analysis.text, edits)), syntax

    monkeypatch.setattr(analyzer, "parse_many", edited)


@pytest.fixture
def texts():
    return [
        "Critics attacked the plan, so the board pulled the plug.",
        "The train leaves at six.",
        "“We’re drowning in paperwork,” she said.\r\nPrices soared, and hope\nfaded at the café.",
        "=1+1 is what we wrote when prices soared and the critics attacked.",
        "",
    ]


@pytest.fixture
def table(tmp_path, texts):
    path = tmp_path / "in.jsonl"
    rows = [{"code": f"00{n}", "source": "=A1", "text": text} for n, text in enumerate(texts)]
    path.write_text("".join(json.dumps(row) + "\n" for row in rows))
    return path


@pytest.fixture
def long_file(tmp_path):
    path = tmp_path / "long.txt"
    path.write_text("".join(f"In week {n} prices soared and the critics attacked the plan.\n" for n in range(1200)))
    return path
