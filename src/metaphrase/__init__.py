"""Find the metaphors and idioms in English text, rewrite them literally, and name the mapping behind each."""

from pathlib import Path
from typing import TYPE_CHECKING, Any

from metaphrase.corpus.dataframe import to_frame
from metaphrase.errors import InputError, MetaphraseError, ModelError
from metaphrase.records import Alternative, Analysis, Document, Edit, Idiom, Mapping, Metaphor, Pair

if TYPE_CHECKING:
    from metaphrase.analyzer import Analyzer

__all__ = [
    "Alternative",
    "Analysis",
    "Document",
    "Edit",
    "Idiom",
    "InputError",
    "Mapping",
    "Metaphor",
    "MetaphraseError",
    "ModelError",
    "Pair",
    "load",
    "to_frame",
]


def load(model: str | Path | None = None, **options: Any) -> "Analyzer":
    """An analyzer with the shipped model or a model folder. `metaphrase.options.Options` lists the options."""
    # Imported here, so that `import metaphrase` and `--help` do not wait for spaCy and ONNX Runtime.
    from metaphrase.analyzer import Analyzer
    from metaphrase.options import Options

    return Analyzer(Options(model, **options))
