"""What decides a document's result, apart from the document."""

import hashlib
from importlib.metadata import version
from pathlib import Path

from metaphrase.model.folder import Model
from metaphrase.options import Options


def signature(options: Options) -> str:
    """Equal on two machines, or in two runs, only if they would write the same records."""
    models = [Model.open().id, options.model and Model.open(Path(options.model)).id]
    own = [path.read_bytes() for path in options.files.values()]
    parts = [version("metaphrase"), models, own, options.threshold, options.settings()]
    return hashlib.sha256(repr(parts).encode()).hexdigest()
