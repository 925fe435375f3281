"""What a paper's methods section needs: the data, the model, its error rates and the statistics, in plain sentences."""

from importlib.metadata import version

from metaphrase.model.folder import Model
from metaphrase.study.counts import METAPHORS, Counts
from metaphrase.study.inference import LEVEL
from metaphrase.study.tables import FEWEST_TESTED
from metaphrase.study.timeline import Timeline


def methods(counts: Counts, timeline: Timeline | None, corrected: bool) -> list[str]:
    """The paragraphs."""
    model = _model(counts) + " The findings were read from a concordance, with any corrections made in it." * corrected
    return [_data(counts, timeline), model, _errors(counts.tally.model), _statistics(counts, timeline)]


def _data(counts: Counts, timeline: Timeline | None) -> str:
    tally, design = counts.tally, counts.tally.design
    parts = [f"Documents studied: {len(tally.ids):,} of {tally.read:,}, with {counts.words.sum():,} words."]
    if design.keywords:
        keywords = " or ".join(f"“{keyword}”" for keyword in design.keywords)
        parts.append(f"Only sentences with {keywords} were counted, and rates are per word of those sentences.")
    elif len(tally.ids) < tally.read:
        parts.append("The others hold no words.")
    if design.targets:
        parts.append(f"Only metaphors and idioms with the target domain {' or '.join(design.targets)} were counted.")
    if design.by and (missing := tally.group_codes.count(-1)):
        parts.append(f"Documents with no “{design.by}”, left out of the comparison: {missing:,}.")
    if timeline and (missing := tally.date_codes.count(-1)):
        parts.append(f"Documents with no “{design.time}”, left out of the trends: {missing:,}.")
    return " ".join(parts)


def _model(counts: Counts) -> str:
    tally, total = counts.tally, counts.totals[METAPHORS]
    settings = ", ".join(f"{name} = {value}" for name, value in sorted(tally.settings.items())) or "not recorded"
    mapped = sum(counts.totals[feature] for feature in counts.of_kind("source"))
    return (
        f"Metaphors were identified by the model {tally.model} (settings: {settings}) and counted with metaphrase "
        f"{version('metaphrase')}. Each metaphorical word counts once, also within an idiom; {mapped:,} of the "
        f"{total:,} have a source and a target domain. Idioms are counted apart, without phrasal verbs."
    )


def _errors(model: str) -> str:
    shipped = Model.open()
    measured = shipped.manifest.get("measured") if model == shipped.id else None
    if not measured:
        return (
            "The error rates of this model are unknown. Check a sample of its findings before you rely on the counts."
        )
    figures = "; ".join(f"{name}: {value}" for name, value in measured.items())
    return (
        f"The model's measured performance, at its default settings, is as follows. {figures}. Error rates on these "
        "texts may differ, and may differ between groups."
    )


def _statistics(counts: Counts, timeline: Timeline | None) -> str:
    by = counts.tally.design.by
    parts = [
        "The document is the unit of analysis. A rate is the total count per 1,000 words. "
        f"Its {1 - LEVEL:.0%} interval is a Poisson interval on the count divided by its dispersion between "
        "documents, widened by Student's t. Intervals and tests cover sampling error, not the model's errors."
    ]
    if by:
        parts.append(f"Each group of “{by}” was compared with all the other groups together.")
    if timeline:
        parts.append(
            f"Trends are by {timeline.period} of “{counts.tally.design.time}”. Documents dated {timeline.turn} or "
            "later were compared with earlier ones; that date parts them most evenly."
        )
    if by or timeline:
        parts.append(
            "The effect size is the ratio of the two rates. The test is a two-sided conditional binomial test on "
            "counts divided by the larger of the two dispersions, with Satterthwaite's degrees of freedom. The overall "
            f"rates and every domain, mapping and idiom found at least {FEWEST_TESTED} times were tested, and the "
            f"false discovery rate of each table of tests was held to {LEVEL:.0%} by Benjamini and Hochberg's method."
        )
    return " ".join(parts)
