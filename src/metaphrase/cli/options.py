"""The options that several commands share. They pass straight to `metaphrase.load`."""

from collections.abc import Callable
from typing import Any

import click

from metaphrase.options import GLOSS_MODES, IDIOM_MODES, Options

_DEFAULTS = Options()
_FILE = click.Path(exists=True, dir_okay=False)
_OPTIONS: dict[str, dict[str, Any]] = {
    "worn": {"is_flag": True, "help": "Also show and replace the metaphors that nobody notices ('take a decision')."},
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
        "help": "Make an edit only at this confidence. Lower makes more edits, and more of them wrongly.",
    },
    "idioms": {"type": click.Choice(IDIOM_MODES), "show_default": True, "help": "What the rewrite does with an idiom."},
    "gloss": {
        "type": click.Choice(GLOSS_MODES),
        "show_default": True,
        "help": "Which figures get a meaning in brackets, where they cannot be replaced.",
    },
    "keep": {"multiple": True, "metavar": "TERM", "help": "Never change this word or phrase. May be repeated."},
    "keep-file": {"type": _FILE, "help": "A file of such terms, one a line."},
    "keep-quotes": {"is_flag": True, "help": "Never change a direct quotation."},
    "idiom-file": {"type": _FILE, "help": "Your own words and idioms, and shipped ones to switch off."},
    "domain-file": {"type": _FILE, "help": "Your own lexicon of source and target domains."},
    "model": {"type": click.Path(), "metavar": "DIR", "help": "A model folder that supplies the metaphor scores."},
    "threads": {"type": click.IntRange(1), "metavar": "N", "help": "Threads; by default one a core, up to 4."},
}


def analyzer_options(command: Callable[..., Any]) -> Callable[..., Any]:
    """Add an option for each field of `Options`."""
    for name, details in reversed(_OPTIONS.items()):
        command = click.option(f"--{name}", default=getattr(_DEFAULTS, name.replace("-", "_")), **details)(command)
    return command
