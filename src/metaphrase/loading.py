"""The package's way in."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from metaphrase.options import Options

if TYPE_CHECKING:
    from metaphrase.analyzer import Analyzer


def load(model: str | Path | None = None, **options: Any) -> "Analyzer":
    """An analyzer with the shipped model or a model folder. `metaphrase.options.Options` lists the options."""
    # Imported here, so that `import metaphrase` and `--help` do not wait for ONNX Runtime.
    from metaphrase.analyzer import Analyzer

    return Analyzer(Options(model, **options))
