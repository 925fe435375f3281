"""Where the research data, the caches and the shipped files are."""

import json
import os
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[2]
DATA = Path(os.environ.get("METAPHRASE_DATA", ROOT.parent / "shared" / "data"))
CACHE = Path(os.environ.get("METAPHRASE_CACHE", ROOT / ".cache"))
LABELS = ROOT / "training" / "labels"
WORDNET = Path(os.environ.get("METAPHRASE_WORDNET", "/usr/share/wordnet"))


def read_rows(name: str) -> list[dict[str, Any]]:
    """The rows of a data set, such as "vua/novelty"."""
    with (DATA / f"{name}.jsonl").open(encoding="utf-8") as lines:
        return [json.loads(line) for line in lines]
