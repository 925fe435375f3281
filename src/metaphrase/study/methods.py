"""What a paper's methods section needs: the data, the model, its error rates and the statistics, in plain sentences."""

from importlib.metadata import version
from math import isnan

from metaphrase.model.folder import Model
from metaphrase.study.counting import Counting
from metaphrase.study.counts import FEWEST_TESTED, Counts
from metaphrase.study.design import Design
from metaphrase.study.features import METAPHORS
from metaphrase.study.inference import LEVEL
from metaphrase.study.numerals import plural
from metaphrase.study.timeline import Timeline
from metaphrase.study.validation import Estimate, Validation

_WORDS = "Each metaphorical word counts once, also within an idiom. Idioms are counted apart, without phrasal verbs."
_COUNTED = {
    Counting.NOTICED: (
        "Only figures that a reader would notice were counted, not worn metaphors. An idiom or another figurative "
        "phrase counts once, as one metaphor; the idioms are also listed by themselves."
    ),
    Counting.WORN: f"Worn metaphors were counted too, as in MIPVU. {_WORDS}",
    Counting.UNSORTED: f"The results do not tell worn metaphors from noticed ones, so all were counted. {_WORDS}",
}
_MEASURES = {
    "precision": "precision on the sampled findings was {}",
    "recall": "recall of the figures that the coder marked in whole sentences, without seeing the model's, was {}",
    "mappings": "the share of right mappings among the confirmed findings was {}",
}
_AGREED_ON = {"kappa on findings": "finding", "kappa on words": "word"}
_SIDES = {"target": "with the target domain", "source": "with the source domain or frame", "topic": "on the topic"}


def methods(counts: Counts, timeline: Timeline | None, validation: Validation) -> list[str]:
    """The paragraphs."""
    errors = _errors(counts.tally.run.model, bool(validation.sheets))
    checks = [_checks(validation)] if validation.sheets else []
    return [_data(counts, timeline), _model(counts), errors, *checks, _statistics(counts, timeline)]


def scope(design: Design) -> list[str]:
    """A sentence for each filter."""
    parts = [
        f"Only metaphors {_SIDES[side]} {' or '.join(names)} were counted." for side, names in design.filters.items()
    ]
    if design.keywords:
        keywords = " or ".join(f"“{keyword}”" for keyword in design.keywords)
        parts.append(f"Only sentences with {keywords} were counted, and rates are per word of those sentences.")
    if design.excluded:
        parts.append(f"Left out: {', '.join(f'“{word}”' for word in design.excluded)}.")
    if design.min_novelty > -1:
        parts.append(f"Words with a novelty below {design.min_novelty:g} were left out; idioms have none, and stayed.")
    return parts


def _data(counts: Counts, timeline: Timeline | None) -> str:
    tally, design = counts.tally, counts.tally.design
    parts = [f"Documents studied: {len(tally.ids):,} of {tally.read:,}, with {counts.words.sum():,} words."]
    if len(tally.ids) < tally.read and not design.keywords:
        parts.append("The others hold no words.")
    parts += scope(design)
    if design.by and (missing := tally.group_codes.count(-1)):
        parts.append(f"Documents with no “{design.grouping}”, left out of the comparison: {missing:,}.")
    if timeline and (missing := tally.date_codes.count(-1)):
        parts.append(f"Documents with no “{design.time}”, left out of the trends: {missing:,}.")
    if design.unit and (missing := tally.unit_codes.count(-1)):
        parts.append(f"Documents with no “{design.unit}”, each taken as a unit of its own: {missing:,}.")
    return " ".join(parts)


def _model(counts: Counts) -> str:
    tally, run, total = counts.tally, counts.tally.run, counts.totals[METAPHORS]
    settings = ", ".join(f"{name} = {value}" for name, value in sorted(run.settings.items())) or "not recorded"
    mapped = sum(counts.totals[feature] for feature in counts.of_kind("source"))
    text = (
        f"Metaphors were identified by the model {run.model} (settings: {settings}) and counted with metaphrase "
        f"{version('metaphrase')}. {_COUNTED[run.counting]} Of the {total:,} metaphors, {mapped:,} have a source and "
        "a target domain."
    )
    if tally.design.domain_file:
        text += f" The domains and topics of {run.settings['domain_file']} were applied to the saved results."
    if (done := tally.corrections) is not None:
        text += (
            f" The findings were read from a concordance, with its corrections: {done['rejected']:,} rejected, "
            f"{done['changed']:,} changed, {done['added']:,} added, and {done['confirmed']:,} confirmed as they were."
        )
        if done["untraced"]:
            text += " This concordance does not record its original labels, so changes to them could not be counted."
    return text


def _errors(model: str, is_checked: bool) -> str:
    shipped = Model.open()
    measured = shipped.manifest.get("measured") if model == shipped.id else None
    advice = "" if is_checked else " No sample of the findings in these texts was checked."
    if not measured:
        return f"The error rates of this model on public test sets are unknown.{advice}"
    figures = "; ".join(f"{name}: {value}" for name, value in measured.items())
    return (
        f"The model's measured performance, at its default settings, is as follows. {figures}. Error rates on these "
        f"texts may differ, and may differ between groups.{advice}"
    )


def _checks(validation: Validation) -> str:
    coders = "one coder" if len(validation.sheets) == 1 else "two coders"
    parts = [f"A random sample of all the results, before any filter, was checked by {coders}."]
    for sheet in validation.sheets:
        stated = [_MEASURES[each.measure].format(_share(each)) for each in sheet.estimates()]
        parts.append(f"By {sheet.name}, {'; '.join(stated) or 'the coded sentences hold no figure'}.")
    for each in validation.estimates:
        if each.measure in _AGREED_ON:
            value = f"{each.value:.2f} (95% interval {each.low:.2f} to {each.high:.2f})"
            value = "undefined, as all their answers are the same" if isnan(each.value) else value
            judged = plural(each.judged, _AGREED_ON[each.measure]) + " of the sentences" * ("words" in each.measure)
            parts.append(f"The coders agreed on {each.hits:,} of {judged}; Cohen's kappa is {value}.")
    return " ".join([*parts, "Shares have Wilson intervals. The counts were not adjusted for these error rates."])


def _share(estimate: Estimate) -> str:
    low, high = estimate.low, estimate.high
    return f"{estimate.value:.0%} ({estimate.hits:,} of {estimate.judged:,}; 95% interval {low:.0%} to {high:.0%})"


def _statistics(counts: Counts, timeline: Timeline | None) -> str:
    design = counts.tally.design
    unit = "The document is the unit of analysis."
    if design.unit:
        unit = (
            f"The unit of analysis is “{design.unit}”, with {plural(counts.units.max() + 1, 'unit')}: the documents "
            "of one unit were joined within each group or period."
        )
    parts = [
        f"{unit} A rate is the total count per 1,000 words. Its {1 - LEVEL:.0%} interval is a Poisson interval on the "
        "count divided by its dispersion between units, widened by Student's t. Intervals and tests cover sampling "
        "error, not the model's errors."
    ]
    if design.by:
        parts.append(f"Each group of “{design.grouping}” was compared with all the other groups together.")
    if timeline:
        parts.append(f"Trends are by {timeline.period} of “{design.time}”.")
    if timeline and timeline.earlier:
        parts.append(
            f"The {plural(timeline.later, 'document')} dated {timeline.turn} or later stood against the "
            f"{plural(timeline.earlier, 'earlier one')}; no other date parts them more evenly."
        )
    if design.by or timeline:
        parts.append(
            "The effect size is the ratio of the two rates. The test is a two-sided conditional binomial test on "
            "counts divided by the larger of the two dispersions, with Satterthwaite's degrees of freedom. The overall "
            f"rates and every domain, frame, topic, mapping and idiom found at least {FEWEST_TESTED} times were "
            "tested, except where a filter or a lone frame would repeat a test. The false discovery rate of each "
            f"table of tests was held to {LEVEL:.0%} by Benjamini and Hochberg's method."
        )
    return " ".join(parts)
