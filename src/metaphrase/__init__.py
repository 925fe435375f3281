"""Find the metaphors and idioms in English text, rewrite them literally, and name the mapping behind each."""

from metaphrase.dataframe import to_frame
from metaphrase.errors import InputError, MetaphraseError, ModelError
from metaphrase.loading import load
from metaphrase.records import Alternative, Analysis, Document, Edit, Idiom, Mapping, Metaphor, Pair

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
