"""One panel: its axes and its series."""

from __future__ import annotations

import math
from typing import Any

from matplotlib.artist import Artist
from matplotlib.axes import Axes
from matplotlib.collections import LineCollection, PolyCollection
from matplotlib.lines import Line2D
from matplotlib.patches import Patch
from matplotlib.ticker import NullLocator

from .description import Panel, Series
from .ticks import axis_limits, axis_ticks, shortened

LONGEST_NAME = 40
MOST_MARKERS_ON_A_LINE = 12
MOST_VECTOR_SHAPES = 3000


def line_style(series: Series) -> dict[str, Any]:
    is_ring = series["shape"] == "rings"
    is_cloud = series["shape"] == "points" and not series["low"]
    return {
        "color": series["colour"],
        "linestyle": series["line"] if series["shape"] in ("line", "steps") else "",
        "linewidth": 1.3 if series["marker"] else 0.9,
        "marker": series["marker"],
        "markersize": {"rings": 6, "points": 3.5 if is_cloud else 4.5}.get(series["shape"], 3.2),
        "markerfacecolor": "none" if is_ring else series["colour"],
        "markeredgewidth": 1.0 if is_ring else 0.0,
        "alpha": 0.75 if is_cloud else 1.0,
    }


def legend_handle(series: Series) -> Artist:
    if series["shape"] == "spans":
        return Patch(facecolor=series["colour"])
    return Line2D([], [], **line_style(series))


def with_gaps(values: list[float | None]) -> list[float]:
    return [math.nan if value is None else value for value in values]


def draw_spans(axes: Axes, series: Series) -> None:
    corners = [
        [(low, y - 0.36), (high, y - 0.36), (high, y + 0.36), (low, y + 0.36)]
        for y, low, high in zip(with_gaps(series["y"]), series["low"], series["high"], strict=True)
    ]
    # The outline keeps a bar visible however thin it gets.
    spans = PolyCollection(corners, color=series["colour"], linewidths=0.15)
    axes.add_collection(spans, autolim=False)


def draw_marks(axes: Axes, series: Series) -> None:
    x, y, colour = with_gaps(series["x"]), with_gaps(series["y"]), series["colour"]
    line = Line2D(x, y, **line_style(series))
    if series["shape"] in ("line", "steps") and len(x) > MOST_MARKERS_ON_A_LINE:
        line.set_markevery(0.2)
    if series["shape"] == "steps":
        line.set_drawstyle("steps-post")
    line.set_rasterized(len(x) > MOST_VECTOR_SHAPES)
    axes.add_line(line)

    intervals = list(zip(series["low"], series["high"], strict=True))
    if intervals:
        whiskers = [
            [(x[i], end) if series["shape"] == "line" else (end, y[i]) for end in interval]
            for i, interval in enumerate(intervals)
        ]
        axes.add_collection(LineCollection(whiskers, colors=colour, linewidths=1), autolim=False)
    for i, note in enumerate(series["notes"]):
        place = (series["high"][i], y[i])
        axes.annotate(note, place, (5, 0), textcoords="offset points", va="center", size=6.5)


def extent(panel: Panel) -> tuple[list[float], list[float]]:
    """Every x and every y that must be in view."""
    xs: list[float] = []
    ys: list[float] = []
    for series in panel["series"]:
        xs += [x for x in series["x"] if x is not None]
        ys += [y for y in series["y"] if y is not None]
        (ys if series["shape"] == "line" else xs).extend(series["low"] + series["high"])
    return xs, ys


def draw_panel(axes: Axes, panel: Panel, width: float, height: float) -> None:
    """`width` and `height` are in inches, and decide how many ticks and letters fit."""
    xs, ys = extent(panel)
    x_limits, y_limits = axis_limits(panel["x"], xs), axis_limits(panel["y"], ys)
    if any(series["notes"] for series in panel["series"]):
        low, high = x_limits
        x_limits = low, high * (high / low) ** (0.5 / max(width - 0.5, 0.5))
    if panel["x"]["scale"] == "log":
        axes.set_xscale("log")
    if panel["y"]["scale"] == "log":
        axes.set_yscale("log")

    for drawn, axis, limits, most in (
        (axes.xaxis, panel["x"], x_limits, max(4, int(width / 0.5))),
        (axes.yaxis, panel["y"], y_limits, max(5, int(height / 0.3))),
    ):
        ticks = axis_ticks(axis, limits, most)
        drawn.set_minor_locator(NullLocator())
        drawn.set_ticks([at for at, _ in ticks], [shortened(t, LONGEST_NAME) for _, t in ticks])
        drawn.set_label_text(axis["label"])
    axes.set_xlim(*x_limits)
    axes.set_ylim(*y_limits)
    # Fixed places spare matplotlib from measuring every tick label again.
    axes.xaxis.set_label_coords(0.5, -0.23 / height)
    axes.yaxis.set_label_coords(-0.45 / width, 0.5)
    axes.set_title(shortened(panel["title"], int(width * 16)), y=1.0)

    for series in panel["series"]:
        (draw_spans if series["shape"] == "spans" else draw_marks)(axes, series)
    if panel["y"]["scale"] != "rows" and not any(ys):
        remark = "0 wherever it is finite" if ys else "no finite values"
        axes.text(0.5, 0.5, remark, transform=axes.transAxes, ha="center", color="#777777")
