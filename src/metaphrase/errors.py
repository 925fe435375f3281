"""The errors that callers can expect. Each message is one line that names the cause."""


class MetaphraseError(Exception):
    """The base of every expected error."""


class InputError(MetaphraseError, ValueError):
    """A text, file or option that cannot be used."""


class ModelError(MetaphraseError):
    """A model folder that is missing, damaged, stale or of a newer format."""
