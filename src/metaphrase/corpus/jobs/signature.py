"""What decides a document's result, apart from the document."""

import hashlib
from importlib import import_module
from importlib.metadata import PackageNotFoundError, version
from pathlib import Path

from metaphrase.model.folder import Model
from metaphrase.options import Options

_DECIDE_SCORES = ("metaphrase", "numpy", "onnxruntime", "tokenizers")


def signature(options: Options) -> str:
    """Equal on two machines, or in two runs, only if they would write the same records."""
    models = [Model.open().id, options.model and Model.open(Path(options.model)).id]
    own = [path.read_bytes() for path in options.files.values()]
    parts = [*map(_version, _DECIDE_SCORES), models, own, options.threshold, options.settings()]
    return hashlib.sha256(repr(parts).encode()).hexdigest()


def _version(name: str) -> str:
    try:
        return version(name)
    except PackageNotFoundError:  # installed under another name, as onnxruntime-gpu is
        return import_module(name).__version__
