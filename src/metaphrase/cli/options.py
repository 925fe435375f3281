"""The options that several commands share. They pass straight to `metaphrase.load`."""

from collections.abc import Callable
from typing import Any

import click

from metaphrase.options import IDIOM_MODES, Options

_DEFAULTS = Options()
_FILE = click.Path(exists=True, dir_okay=False)
_OPTIONS: dict[str, dict[str, Any]] = {
    "all-words": {"is_flag": True, "help": "Report function words too ('in trouble'), as MIPVU counts them."},
    "threshold": {
        "type": click.FloatRange(0, 1),
        "metavar": "P",
        "help": "Lowest score of a reported metaphor; by default the model's own. 0 reports every word.",
    },
    "min-novelty": {
        "type": click.FloatRange(-1, 1),
        "metavar": "N",
        "help": "Skip metaphors less novel than this: -1 is worn out, 1 is new.",
    },
    "min-confidence": {
        "type": click.FloatRange(0, 1),
        "metavar": "P",
        "show_default": True,
        "help": "Replace a word only at this confidence. Lower replaces more words, and more of them wrongly.",
    },
    "idioms": {"type": click.Choice(IDIOM_MODES), "show_default": True, "help": "What the rewrite does with an idiom."},
    "idiom-file": {"type": _FILE, "help": "Your own idioms, and shipped ones to switch off."},
    "domain-file": {"type": _FILE, "help": "Your own lexicon of source and target domains."},
    "model": {"type": click.Path(), "metavar": "DIR", "help": "A model folder that supplies the metaphor scores."},
    "threads": {"type": click.IntRange(1), "metavar": "N", "help": "Threads; by default one a core, up to 4."},
}


def analyzer_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add an option for each field of `Options`."""
    for name, details in reversed(_OPTIONS.items()):
        command = click.option(f"--{name}", default=getattr(_DEFAULTS, name.replace("-", "_")), **details)(command)
    return command
