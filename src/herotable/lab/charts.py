"""Charts as SVG or PNG. This module loads Matplotlib, so import it only to draw."""

import io
import re
import textwrap
import warnings
from collections.abc import Sequence
from itertools import cycle
from math import nan

import matplotlib as mpl
from matplotlib.axes import Axes
from matplotlib.figure import Figure
from matplotlib.ticker import MaxNLocator

from herotable.lab.findings import Chance, Chart, Mean, Series, percent

PAPER, INK, GRID = "#fffdf7", "#1c1a27", "#e2ddd0"
COLOURS = ("#1f6fd6", "#e0402f", "#e8a400", "#12926b", "#9a4fd0", "#7a7686")
DARK = dict(
    zip(
        (PAPER, INK, GRID, *COLOURS),
        ("#24222d", "#f3efe4", "#3d3a4f", "#62a8ff", "#ff7a68", "#ffd042", "#43cfa0", "#c792f2", "#aaa6b8"),
        strict=True,
    )
)
# Colour is never the only signal.
MARKERS = "os^DvP"
DASHES = ("-", "--", "-.", ":")
HATCHES = ("", "////", "....", "\\\\\\\\", "xxxx", "----")

WIDE, NARROW = 7.6, 4.0
MOST_BARS = 40
"""Past this many, bars side by side are too thin to tell apart, and are drawn as lines."""

_STYLE = {
    "text.parse_math": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "herotable",
    "font.size": 10,
    "font.sans-serif": ["DejaVu Sans", "Verdana", "Arial"],
    "figure.constrained_layout.h_pad": 0.09,
    "figure.constrained_layout.w_pad": 0.1,
    "figure.facecolor": PAPER,
    "axes.facecolor": PAPER,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.linewidth": 1.4,
    "axes.axisbelow": True,
    "grid.color": GRID,
    "hatch.linewidth": 0.6,
    **dict.fromkeys(("text.color", "axes.edgecolor", "axes.labelcolor", "xtick.color", "ytick.color"), INK),
}


def draw(charts: Sequence[Chart], kind: str = "svg", width: float = WIDE) -> bytes:
    """One picture of `charts`, each below the last. An SVG turns dark where its reader's screen does."""
    heights = [_height(chart, width) for chart in charts]
    picture = io.BytesIO()
    with mpl.rc_context(_STYLE), warnings.catch_warnings():  # type: ignore[arg-type]
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure = Figure(figsize=(width, sum(heights)), layout="constrained")
        panels = figure.subfigures(len(charts), squeeze=False, height_ratios=heights)[:, 0]
        for chart, panel in zip(charts, panels, strict=True):
            panel.suptitle(_wrapped(chart.title, int(width * 9)), x=0.12 / width, ha="left", weight="bold")
            axes = panel.subplots()
            _plot(chart, axes, width)
            if len(chart.series) > 1:
                # Given outright, or a name that starts with "_" would be left out.
                labels = [_wrapped(series.label, 36) for series in chart.series]
                marks = axes.lines if _as_lines(chart) else axes.containers[: len(labels)]
                columns = _legend_columns(chart, width)
                panel.legend(marks, labels, loc="outside lower center", ncols=columns, frameon=False)
        figure.savefig(picture, format=kind, dpi=160, metadata={"Date": None} if kind == "svg" else None)
    return _with_dark_mode(picture.getvalue()) if kind == "svg" else picture.getvalue()


def _height(chart: Chart, width: float) -> float:
    legend = 0.25 * len(chart.series) / _legend_columns(chart, width) if len(chart.series) > 1 else 0
    if chart.kind == "ranking":
        wraps = any(len(str(name)) > _name_room(width) for name in chart.x)
        return 1.1 + legend + len(chart.x) * max(0.38 * wraps, 0.1 + 0.18 * len(chart.series))
    return legend + (3.5 if width > NARROW else 3.1)


def _name_room(width: float) -> int:
    """How many letters fit beside a level bar."""
    return int(width * 4.5)


def _legend_columns(chart: Chart, width: float) -> int:
    longest = min(36, max(len(series.label) for series in chart.series))
    return max(1, int(width * 11 / (longest + 8)))


def _as_lines(chart: Chart) -> bool:
    crowded = len(chart.series) > 1 and len(chart.x) * len(chart.series) > MOST_BARS
    return chart.kind == "lines" or (chart.kind == "bars" and crowded)


def _plot(chart: Chart, axes: Axes, width: float) -> None:
    level = chart.kind == "ranking"
    x_axis, y_axis = (axes.yaxis, axes.xaxis) if level else (axes.xaxis, axes.yaxis)
    named = level or any(isinstance(x, str) for x in chart.x)
    places = [float(n if named else x) for n, x in enumerate(chart.x)]
    (_lines if _as_lines(chart) else _bars)(chart, axes, places)
    if named:
        room = _name_room(width) if level else max(6, int(width * 9 / max(1, len(places))))
        x_axis.set_ticks(places, [_wrapped(str(x), room) for x in chart.x])
    else:
        whole = all(isinstance(x, int) for x in chart.x)
        x_axis.set_major_locator(
            MaxNLocator(int(width * 2), integer=whole, min_n_ticks=1, steps=[1, 2, 5, 10])
        )
    y_axis.set_major_locator(MaxNLocator(4 if level and width <= NARROW else 6, steps=[1, 2, 2.5, 5, 10]))
    if level and all(isinstance(value, Chance | None) for series in chart.series for value in series.values):
        # On a scale that ends at the longest bar, a small chance would look like a large one.
        axes.set_xlim(0, 1.14 if width > NARROW else 1.36)
        y_axis.set_ticks([0, 0.25, 0.5, 0.75, 1] if width > NARROW else [0, 0.5, 1])
    if chart.percent:
        y_axis.set_major_formatter(lambda share, _: f"{100 * share:g}%")
    x_axis.set_label_text(_wrapped(chart.x_label, int(width * 10)))
    y_axis.set_label_text(_wrapped(chart.y_label, int(width * 7) if level else 32))
    y_axis.grid(visible=True)


def _lines(chart: Chart, axes: Axes, places: list[float]) -> None:
    for series, colour, marker, dash in zip(chart.series, cycle(COLOURS), cycle(MARKERS), cycle(DASHES)):
        values, lows, highs = _figures(series)
        every = 1 + len(places) // 25
        axes.plot(places, values, color=colour, marker=marker, markevery=every, ms=5, ls=dash, lw=2.2)
        if lows != highs:
            axes.fill_between(places, lows, highs, color=colour, alpha=0.2, lw=0)
    if axes.dataLim.y0 >= 0:
        axes.set_ylim(bottom=0)


def _bars(chart: Chart, axes: Axes, places: list[float]) -> None:
    level, count = chart.kind == "ranking", len(chart.series)
    thick, outline = 0.8 / count, 0.9 if len(places) <= 60 else 0
    whiskers = []
    for n, (series, colour, hatch) in enumerate(zip(chart.series, cycle(COLOURS), cycle(HATCHES))):
        values, lows, highs = _figures(series)
        at = [place + (n - (count - 1) / 2) * thick for place in places]
        (axes.barh if level else axes.bar)(at, values, thick, fc=colour, ec=INK, lw=outline, hatch=hatch)
        whiskers += [bar for bar in zip(at, lows, highs, strict=True) if bar[1] < bar[2]]
        for place, value, high in zip(at, values, highs, strict=True):
            if level and value is not nan:
                text = percent(value, 1) if chart.percent else f"{value:.3g}"
                axes.annotate(text, (max(high, 0), place), (4, 0), textcoords="offset points", va="center")
    if whiskers:
        (axes.hlines if level else axes.vlines)(*zip(*whiskers, strict=True), color=INK, lw=1.2)
    if level:
        axes.set_ylim(len(places) - 0.4, -0.6)
        axes.margins(x=0.18)


def _figures(series: Series) -> tuple[list[float], list[float], list[float]]:
    """The values, and the low and high end of each."""
    values, lows, highs = [], [], []
    for entry in series.values:
        figure, interval = entry if isinstance(entry, Chance | Mean) else (entry, None)
        value = nan if figure is None else float(figure)
        low, high = interval or (value, value)
        values.append(value)
        lows.append(low)
        highs.append(high)
    return values, lows, highs


def _wrapped(text: str, width: int) -> str:
    # XML cannot hold control characters.
    plain = "".join(letter if letter.isprintable() else " " for letter in text)
    return textwrap.fill(plain, width, max_lines=2, placeholder="…")


def _with_dark_mode(svg: bytes) -> bytes:
    # Selectors rather than CSS variables, which only browsers understand.
    rules = "".join(
        f'[style*="{paint}: {light}"],[{paint}="{light}"]{{{paint}:{dark}!important}}'
        for light, dark in DARK.items()
        for paint in ("fill", "stroke")
    )
    style = f"@media (prefers-color-scheme:dark){{{rules}}}</style>".encode()
    return re.sub(rb"<metadata>.*?</metadata>", b"", svg, flags=re.S).replace(b"</style>", style, 1)
