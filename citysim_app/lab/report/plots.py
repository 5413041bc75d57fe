"""Plots as blocks of a page. Each is an SVG picture, and the same data gives the same bytes."""

import base64
import io
import textwrap
import warnings
from collections.abc import Iterator, Mapping, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

import matplotlib
import matplotlib.rcsetup
from markupsafe import Markup
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import LogLocator, MaxNLocator, PercentFormatter

from citysim_app.lab.intervals import Estimate
from citysim_app.lab.report.style import COLOURS, FAINT, INK, RULE
from citysim_app.text import printable

HALF, FULL = 4.9, 9.8  # widths in inches
_LOOK = {
    "font.size": 9.5,
    "font.family": "sans-serif",
    "text.color": INK,
    # A label with two dollar signs is not a formula.
    "text.parse_math": False,
    "axes.edgecolor": FAINT,
    "axes.labelcolor": FAINT,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.formatter.useoffset": False,
    "axes.prop_cycle": matplotlib.rcsetup.cycler(color=COLOURS),
    "xtick.color": FAINT,
    "ytick.color": FAINT,
    "ytick.labelcolor": INK,
    "grid.color": RULE,
    "legend.frameon": False,
    # The reader's browser has fonts for scripts that matplotlib lacks.
    "svg.fonttype": "none",
    "svg.hashsalt": "citysim",
}


@dataclass(frozen=True)
class Line:
    name: str
    x: Sequence[float]
    y: Sequence[float]
    low: Sequence[float] = ()
    high: Sequence[float] = ()
    colour: int | None = None  # by default, its place in the list
    dashed: bool = False


@dataclass(frozen=True)
class Mark:
    """A row of `intervals`: an estimate, and the values behind it."""

    name: str
    estimate: Estimate
    values: Sequence[float] = ()
    colour: int = 1
    hollow: bool = False


def colour(number: int) -> str:
    return COLOURS[number % len(COLOURS)]


def label(text: str, width: int = 28) -> str:
    """At most two lines, of what XML can hold."""
    return textwrap.fill(printable(text), width, max_lines=2, placeholder="...")


@contextmanager
def drawing(width: float = HALF, height: float = 3.0) -> Iterator[Axes]:
    """For a plot of your own: draw on the axes, and call `picture` before leaving."""
    with matplotlib.rc_context(_LOOK), warnings.catch_warnings():  # type: ignore[arg-type]
        warnings.filterwarnings("ignore", "Glyph .* missing")
        yield Figure((width, height), layout="constrained").add_subplot()


def picture(axes: Axes, caption: str) -> Markup:
    svg, figure = io.BytesIO(), axes.get_figure()
    assert isinstance(figure, Figure)
    figure.savefig(svg, format="svg", metadata={"Date": None, "Creator": None})
    return Markup(
        '<figure><img src="data:image/svg+xml;base64,{0}" alt="{1}"><figcaption>{1}</figcaption></figure>'
    ).format(base64.b64encode(svg.getvalue()).decode(), caption)


def legend(axes: Axes, handles: Sequence[object], names: Sequence[str], width: float) -> None:
    """Above the plot, where it hides nothing."""
    names = [label(name, 36) for name in names]
    columns = max(int(width * 12 // (max(map(len, names)) + 7)), 1)
    axes.figure.legend(handles, names, loc="outside upper left", ncols=columns)  # type: ignore[call-overload]


def lines(series: Sequence[Line], caption: str, *, x: str, y: str, log: bool = False) -> Markup:
    """`x` and `y` name the axes; `log` makes both logarithmic."""
    with drawing() as axes:
        handles = []
        for place, line in enumerate(series):
            shade = colour(place if line.colour is None else line.colour)
            marker = "o" if len(line.x) <= 13 else ""
            style = "--" if line.dashed else "-"
            handles += axes.plot(line.x, line.y, color=shade, ls=style, marker=marker, ms=3)
            if len(line.low):
                axes.fill_between(line.x, line.low, line.high, color=shade, alpha=0.13, lw=0)
        if log:
            axes.set(xscale="log", yscale="log")
            for axis in (axes.xaxis, axes.yaxis):
                low, high = axis.get_view_interval()
                axis.set_major_locator(LogLocator(subs=(1, 2, 5) if high < 50 * low else (1,)))
                axis.set_major_formatter("{x:,g}")
                axis.set_minor_formatter("")
        axes.set(xlabel=label(x, 60), ylabel=label(y, 40))
        axes.grid(axis="y")
        if len(series) > 1:
            legend(axes, handles, [line.name for line in series], HALF)
        return picture(axes, caption)


def intervals(marks: Sequence[Mark], caption: str, *, x: str, reference: float | None = None) -> Markup:
    """A row for each mark, with a rule at `reference`."""
    with drawing(HALF, 0.85 + 0.36 * len(marks)) as axes:
        if reference is not None:
            axes.axvline(reference, color=INK, lw=0.8)
        for row, mark in enumerate(marks):
            shade, found = colour(mark.colour), mark.estimate
            axes.plot(mark.values, [row + 0.22] * len(mark.values), "|", color=shade, alpha=0.6, ms=5)
            axes.plot([found.low, found.high], [row, row], color=shade, lw=2)
            axes.plot(found.mean, row, "o", color=shade, mfc="white" if mark.hollow else shade, ms=6.5)
        axes.set_yticks(range(len(marks)), [label(mark.name, int(HALF * 5.5)) for mark in marks])
        axes.set(xlabel=label(x, int(HALF * 9)), ylim=(len(marks) - 0.4, -0.6))
        axes.xaxis.set_major_locator(MaxNLocator(int(HALF)))
        axes.tick_params(axis="y", length=0)
        axes.spines["left"].set_visible(False)
        axes.grid(axis="x")
        return picture(axes, caption)


def shares(rows: Mapping[str, Mapping[str, float]], caption: str) -> Markup:
    """A bar for each row, split in proportion to its counts."""
    parts = list(dict.fromkeys(part for counts in rows.values() for part in counts))
    with drawing(FULL, 0.9 + 0.32 * len(rows)) as axes:
        left, handles = [0.0] * len(rows), []
        for place, part in enumerate(parts):
            sizes = [counts.get(part, 0) / (sum(counts.values()) or 1) for counts in rows.values()]
            shade = colour((place + 1) % len(parts))
            handles.append(axes.barh(range(len(rows)), sizes, 0.65, left, color=shade))
            left = [start + size for start, size in zip(left, sizes, strict=True)]
        axes.set_yticks(range(len(rows)), [label(name, 40) for name in rows])
        axes.set(xlim=(0, 1), ylim=(len(rows) - 0.5, -0.5))
        axes.xaxis.set_major_formatter(PercentFormatter(1))
        axes.tick_params(axis="y", length=0)
        legend(axes, handles, parts, FULL)
        return picture(axes, caption)
