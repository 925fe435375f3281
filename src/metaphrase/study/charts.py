"""The report's charts as inline SVG. Each is narrow enough to read on a phone; a laptop shows them side by side."""

import io
import textwrap
import warnings
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, cast

import matplotlib as mpl
import numpy as np
import pandas as pd
from markupsafe import Markup
from matplotlib import dates, ticker
from matplotlib.axes import Axes
from matplotlib.colors import LinearSegmentedColormap, PowerNorm
from matplotlib.figure import Figure
from numpy.typing import ArrayLike

from metaphrase.study.numerals import number

WIDTH, ROW = 4.3, 0.24
_INK, _ACCENT, _PALE, _RULE = "#22282f", "#1f6785", "#a9cbd9", "#e3e6e9"
_RATE = "per 1,000 words"
_STYLE: dict[Any, Any] = {
    "svg.fonttype": "none",  # labels stay text, in any script
    "text.parse_math": False,  # a group may be called "$5 to $10"
    "svg.hashsalt": "metaphrase",  # the same results give the same file
    "font.size": 9,
    "axes.axisbelow": True,
    "axes.edgecolor": _RULE,
    "grid.color": _RULE,
    **dict.fromkeys(["text.color", "axes.labelcolor", "xtick.color", "ytick.color"], _INK),
    **dict.fromkeys(["axes.spines.top", "axes.spines.right", "axes.spines.left"], False),
    **dict.fromkeys(["xtick.major.size", "ytick.major.size", "xtick.minor.size"], 0),
}


@contextmanager
def style() -> Iterator[None]:
    """Draw within this block, so that the user's own Matplotlib settings change nothing."""
    with mpl.rc_context(), warnings.catch_warnings():
        mpl.rcdefaults()
        mpl.rcParams.update(_STYLE)
        warnings.filterwarnings("ignore", "Glyph .* missing")  # the browser draws the text, with its own fonts
        yield


def bars(table: pd.DataFrame, label: str) -> Markup:
    """Rates with their intervals."""
    axes, rows = _rows(table[label], _RATE)
    end = ceiling(table)
    axes.barh(rows, table["rate"], height=0.68, color=_PALE)
    axes.hlines(rows, table["low"], table["high"], color=_ACCENT, linewidth=1.5)
    _arrows(axes, end, rows, table["high"] > end, ">")
    axes.set_xlim(0, end)
    return _svg(axes)


def reach(table: pd.DataFrame) -> int:
    """The power of 2 at which a scale for these ratios ends."""
    ratios = table["ratio"][(table["ratio"] > 0) & np.isfinite(table["ratio"])]
    return int(np.clip(np.ceil(np.abs(np.log2(ratios.to_numpy())).max(initial=0) + 0.6), 2, 6))


def ratios(table: pd.DataFrame, caption: str, reach: int) -> Markup:
    """Rate ratios with their intervals, on a log scale; filled where significant. One off the scale is written out."""
    axes, rows = _rows(table["name"], caption)
    edge, ratio, significant = 2.0**reach, table["ratio"].to_numpy(), table["significant"].to_numpy()
    low, high = (table[name].clip(1 / edge, edge) for name in ("ratio_low", "ratio_high"))
    axes.axvline(1, color=_INK, linewidth=0.8)
    axes.hlines(rows, low, high, color=np.where(significant, _ACCENT, _PALE), linewidth=1.5)
    _arrows(axes, 1 / edge, rows, table["ratio_low"] < 1 / edge, "<")
    _arrows(axes, edge, rows, table["ratio_high"] > edge, ">")
    fits, faces = (1 / edge <= ratio) & (ratio <= edge), np.where(significant, _ACCENT, "white")
    axes.scatter(ratio[fits], rows[fits], s=30, facecolors=faces[fits], edgecolors=_ACCENT, zorder=3, clip_on=False)
    for row, value, face in zip(rows[~fits], ratio[~fits], faces[~fits], strict=True):
        box = {"boxstyle": "round,pad=0.15", "facecolor": face, "edgecolor": _ACCENT}
        place, side = (0.04, "left") if value < 1 else (0.96, "right")
        style = {"color": _INK if face == "white" else "white", "size": 7.5, "bbox": box, "ha": side, "va": "center"}
        axes.text(place, row, f"× {number(value)}", style, transform=axes.get_yaxis_transform())
    axes.set(xscale="log", xlim=(1 / edge, edge))
    powers = [power for power in range(-reach, reach + 1) if reach <= 3 or power % 2 == 0]
    axes.set_xticks(np.exp2(powers), [f"1/{2**-power}" if power < 0 else str(2**power) for power in powers])
    axes.minorticks_off()
    return _svg(axes)


def heat_map(grid: pd.DataFrame) -> Markup:
    """Counts, with a row for each source and a column for each target."""
    axes = _axes(WIDTH, 1.5 + 0.27 * len(grid))
    most = grid.to_numpy().max()
    colors = LinearSegmentedColormap.from_list("counts", ["#f6f8f9", _PALE, _ACCENT])
    axes.pcolormesh(grid.to_numpy(), cmap=colors, norm=PowerNorm(0.5, 0, most), edgecolors="white", linewidth=0.6)
    for (row, column), count in np.ndenumerate(grid.to_numpy()):
        if count:
            text = ticker.EngFormatter(places=0, sep="")(count) if count > 9_999 else str(count)
            color = "white" if count > 0.6 * most else _INK
            axes.text(column + 0.5, row + 0.5, text, ha="center", va="center", size=7.5, color=color)
    axes.set_xticks(
        np.arange(grid.shape[1]) + 0.5, [_wrapped(name, 16, 2) for name in grid.columns], rotation=90, size=8
    )
    axes.set_yticks(np.arange(len(grid)) + 0.5, [_wrapped(name, 16, 2) for name in grid.index], size=8)
    axes.set(xlabel="target", ylabel="source", ylim=(len(grid), 0))
    return _svg(axes)


def trend(table: pd.DataFrame, starts: np.ndarray, labels: list[str], top: float) -> Markup:
    """One rate over time, with its intervals. `starts` and `labels` are those of all the periods."""
    axes = _axes(3.4, 1.9)
    everywhere, places = dates.date2num(starts), dates.date2num(table["start"])
    axes.vlines(places, table["low"], table["high"], color=_PALE, linewidth=min(5, 100 / len(starts)))
    axes.plot(places, table["rate"], color=_ACCENT, marker="o", markersize=min(4, 100 / len(starts)), linewidth=1.3)
    _arrows(axes, places, top, table["high"] > top, "^")
    span = max(np.ptp(everywhere), 1)
    slots = 3 if len(labels[0]) > 7 else 5
    ticks = [0]
    for index, place in enumerate(everywhere):
        if place - everywhere[ticks[-1]] >= span / (slots - 0.5):
            ticks.append(index)
    axes.set_xticks(everywhere[ticks], [labels[index] for index in ticks])
    axes.set(xlim=(everywhere[0] - span / 20, everywhere[-1] + span / 20), ylim=(0, top), ylabel=_RATE)
    axes.grid(axis="y")
    return _svg(axes)


def ceiling(table: pd.DataFrame) -> float:
    """The end of an axis for these rates. The vast interval of two or three documents runs off it."""
    highest = table["rate"].max()
    return 1.05 * min(table[["rate", "high"]].max().max(), 2 * highest) if highest else 1


def _arrows(axes: Axes, x: ArrayLike, y: ArrayLike, passes: pd.Series, marker: str) -> None:
    """An arrowhead where an interval goes on past the end of the axis."""
    if passes.any():
        x, y = (np.broadcast_to(each, len(passes))[passes.to_numpy()] for each in (x, y))
        axes.plot(x, y, marker, color=_ACCENT, markersize=4.5, clip_on=False, zorder=2.5, gid="past-the-axis")


def _axes(width: float, height: float) -> Axes:
    return Figure((width, height), layout="constrained").add_subplot()


def _rows(labels: pd.Series, caption: str) -> tuple[Axes, np.ndarray]:
    wrapped = [_wrapped(label, 22) for label in labels]
    lines = max((label.count("\n") for label in wrapped), default=0)
    axes, rows = _axes(WIDTH, 0.55 + (ROW + 0.13 * lines) * max(len(labels), 2)), np.arange(len(labels))
    axes.set_yticks(rows, wrapped)
    axes.set(xlabel=caption, ylim=(len(labels) - 0.4, -0.6))
    axes.grid(axis="x")
    return axes, rows


def _wrapped(label: str, width: int, lines: int = 4) -> str:
    return textwrap.fill("".join(filter(str.isprintable, label[:200])), width, max_lines=lines, placeholder="…")


def _svg(axes: Axes) -> Markup:
    file = io.StringIO()
    cast(Figure, axes.figure).savefig(file, format="svg", metadata=dict.fromkeys(["Creator", "Date", "Format", "Type"]))
    svg = file.getvalue()
    return Markup(svg[svg.index("<svg") :])  # Matplotlib has escaped the labels
