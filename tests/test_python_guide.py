import re
from dataclasses import fields
from importlib.util import find_spec
from pathlib import Path

import pytest

from metaphrase import Analysis, Idiom, Mapping, Metaphor
from metaphrase.options import Options

GUIDE = (Path(__file__).parents[1] / "docs" / "python.md").read_text(encoding="utf-8")


def test_the_examples_run():
    names = {}
    for example in re.findall(r"```python\n(.*?)```", GUIDE, re.DOTALL):
        if "from datasets" not in example or find_spec("datasets"):
            exec(example, names)
    assert list(names["news"]["literal"]) == [names["analyzer"].rewrite(names["news"]["headline"][0]), ""]
    assert names["doc"]._.metaphors


@pytest.mark.parametrize("record", [Options, Analysis, Metaphor, Idiom, Mapping])
def test_every_field_is_described(record):
    assert [field.name for field in fields(record) if f"`{field.name}`" not in GUIDE] == []
