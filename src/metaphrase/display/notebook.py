"""An analysis as a notebook shows it. This works on the plain record, so that the records can import it."""

from html import escape
from typing import Any

from metaphrase.display.html import runs, shade

NOTEBOOK_CHARACTERS = 20_000
"""A notebook stores what it shows, so a novel is cut short there."""

# Notebook viewers drop style sheets. A translucent shade reads on a light or a dark theme.
_METAPHOR_STYLE = "background:rgba(245,158,11,{:.2f});color:inherit;border-radius:3px;padding:0"
_IDIOM_STYLE = "border-bottom:2px dashed #14a3a3"


def notebook_html(record: dict[str, Any]) -> str:
    """The marked text, with each figure's details as a tooltip, and the literal text if it differs."""
    text, worn = record["text"][:NOTEBOOK_CHARACTERS], record["settings"].get("worn")
    findings = [*record["metaphors"], *record["idioms"]]
    findings = [found for found in findings if found["end"] <= len(text) and (worn or not found["worn"])]
    parts = []
    for run, covering in runs(text, [(found["start"], found["end"]) for found in findings]):
        html = escape(run)
        for index in sorted(covering):
            html = _marked(html, findings[index])
        parts.append(html)
    blocks = ["".join(parts)]
    if len(text) < len(record["text"]):
        blocks.append(f"<em>The first {len(text):,} of {len(record['text']):,} characters are shown.</em>")
    elif record["literal"] != text:
        blocks.append(f"<em>Literal:</em> {escape(record['literal'])}")
    body = "".join(f'<p style="white-space:pre-wrap;line-height:1.7">{block}</p>' for block in blocks)
    # Without these classes, MathJax would typeset whatever stands between two dollar signs.
    return f'<div class="metaphrase tex2jax_ignore mathjax_ignore">{body}</div>'


def _marked(html: str, found: dict[str, Any]) -> str:
    if "novelty" in found:
        tag, style, form = "mark", _METAPHOR_STYLE.format(shade(found["novelty"])), found["lemma"]
    else:
        tag, style, form = "span", _IDIOM_STYLE, found["idiom"]
    mapping = found["mapping"]
    name = mapping and (mapping["name"] or f"{mapping['target']} IS {mapping['source']}")
    notes = [found["meaning"] and f"{form}: {found['meaning']}", name, f"score {found['score']:.2f}"]
    return f'<{tag} style="{style}" title="{escape("; ".join(filter(None, notes)))}">{html}</{tag}>'
