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
from matplotlib.transforms import ScaledTranslation

from .description import Panel, Series
from .ticks import LETTER_WIDTH, axis_limits, axis_ticks, horizontal_ticks, label_text

LONGEST_NAME = 40
MOST_MARKERS_ON_A_LINE = 12
MOST_VECTOR_SHAPES = 3000
# So that all markers look equally large.
MARKER_SCALES = {"s": 0.9, "D": 0.85, "^": 1.15, "v": 1.15, "P": 1.25, "X": 1.25}


def line_style(series: Series) -> dict[str, Any]:
    if series["shape"] == "band":
        return {"color": series["colour"], "linewidth": 4, "alpha": 0.25, "zorder": 1.9}
    is_ring = series["shape"] == "rings"
    is_cloud = series["shape"] == "points" and not series["low"]
    size = {"rings": 6.5, "points": 3.5 if is_cloud else 4.5}.get(series["shape"], 3.6)
    return {
        "color": series["colour"],
        "linestyle": series["line"] if series["shape"] in ("line", "steps") else "",
        "linewidth": 1.3 if series["marker"] else 0.9,
        "marker": series["marker"],
        "markersize": size * MARKER_SCALES.get(series["marker"], 1),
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


def name_spans(axes: Axes, series: Series, inches_a_unit: float) -> None:
    """Those with room for it, since there may be more names than colours."""
    name = label_text(series["label"], LONGEST_NAME)
    for y, low, high in zip(with_gaps(series["y"]), series["low"], series["high"], strict=True):
        if (high - low) * inches_a_unit > LETTER_WIDTH * len(name):
            axes.text((low + high) / 2, y, name, ha="center", va="center_baseline", size=6)


def draw_marks(axes: Axes, series: Series, nudge: float) -> None:
    """Steps move up by `nudge` points, so that they do not hide each other."""
    x, y, colour = with_gaps(series["x"]), with_gaps(series["y"]), series["colour"]
    if axes.get_yscale() == "log":  # a line to 0 leaves through the floor, at its own x
        low, high = axes.get_ylim()
        y = [low * (low / high) ** 0.03 if value <= 0 else value for value in y]
    line = Line2D(x, y, **line_style(series))
    if series["shape"] in ("line", "steps") and len(x) > MOST_MARKERS_ON_A_LINE:
        line.set_markevery(0.2)
    if series["shape"] == "steps":
        line.set_drawstyle("steps-post")
        shift = ScaledTranslation(0, nudge / 72, axes.figure.dpi_scale_trans)
        line.set_transform(axes.transData + shift)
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


def title_text(title: str, width: float) -> str:
    """On two lines if need be, since the titles of a sweep may differ in any word."""
    letters = int(width * 16)
    first, space, _ = title[: letters + 1].rpartition(" ")
    lines = [first, title[len(first) + 1 :]] if len(title) > letters and space else [title]
    return "\n".join(label_text(line, letters) for line in lines)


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

    y_ticks = axis_ticks(panel["y"], y_limits, max(5, int(height / 0.25)))
    for drawn, axis, ticks in (
        (axes.xaxis, panel["x"], horizontal_ticks(panel["x"], x_limits, width)),
        (axes.yaxis, panel["y"], y_ticks),
    ):
        drawn.set_minor_locator(NullLocator())
        drawn.set_ticks([at for at, _ in ticks], [label_text(t, LONGEST_NAME) for _, t in ticks])
        drawn.set_label_text(axis["label"])
    axes.set_xlim(*x_limits)
    axes.set_ylim(*y_limits)
    # Fixed places spare matplotlib from measuring every tick label again.
    axes.xaxis.set_label_coords(0.5, -0.23 / height)
    letters = min(6, max((len(text) for _, text in y_ticks), default=0))
    axes.yaxis.set_label_coords(-(0.11 + LETTER_WIDTH * letters) / width, 0.5)
    axes.set_title(title_text(panel["title"], width), y=1.0)

    count = len(panel["series"])
    for index, series in enumerate(panel["series"]):
        if series["shape"] != "spans":
            draw_marks(axes, series, nudge=((count - 1) / 2 - index) * min(1.0, 6 / count))
            continue
        draw_spans(axes, series)
        if panel["y"]["ticks"]:
            name_spans(axes, series, width / (x_limits[1] - x_limits[0]))
    for y, text in panel["remarks"]:
        place = axes.get_yaxis_transform()
        axes.text(0.98, y, text, transform=place, ha="right", va="center", color="#b3400a", size=7)
    if panel["y"]["scale"] != "rows" and not any(ys):
        remark = "0 wherever it is finite" if ys else "no finite values"
        axes.text(0.5, 0.5, remark, transform=axes.transAxes, ha="center", color="#777777")
