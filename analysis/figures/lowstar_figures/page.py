"""A grid of panels under one legend, at the text width of a paper."""

from __future__ import annotations

import math
from pathlib import Path
from typing import Any

import matplotlib
from matplotlib.figure import Figure

from .description import Page, Series
from .panel import LONGEST_NAME, draw_panel, legend_handle
from .ticks import shortened

# In inches. A fixed layout is several times quicker than one that measures its text.
PAGE_WIDTH = 7.0
SINGLE_PANEL_WIDTH = 4.8
MARGIN_LEFT, MARGIN_RIGHT, MARGIN_TOP, MARGIN_BOTTOM = 0.62, 0.16, 0.26, 0.44
ROW_HEIGHT, LEGEND_LINE_HEIGHT = 0.165, 0.148
LETTER_WIDTH = 0.06

STYLE: dict[Any, Any] = {
    "font.size": 7.5,
    "axes.titlesize": 7.5,
    "axes.titleweight": "bold",
    "axes.titlelocation": "left",
    "axes.titlepad": 5,
    "axes.labelcolor": "#444444",
    "axes.edgecolor": "#999999",
    "axes.linewidth": 0.6,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
    "axes.grid": True,
    "grid.color": "#e8e8e8",
    "grid.linewidth": 0.5,
    "xtick.labelsize": 7,
    "ytick.labelsize": 7,
    "xtick.bottom": False,
    "ytick.left": False,
    "xtick.major.pad": 0.5,
    "ytick.major.pad": 0,
    "legend.fontsize": 7,
    "legend.frameon": False,
    "savefig.dpi": 200,
    "text.parse_math": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "lowstar",
    "pdf.fonttype": 42,  # publishers refuse Type 3 fonts
}

# Without dates, the same records give the same files.
METADATA: dict[str, dict[str, None]] = {
    "svg": {"Date": None, "Creator": None, "Format": None, "Type": None},
    "pdf": {"CreationDate": None},
}


def legend_entries(page: Page) -> dict[str, Series]:
    every = (series for panel in page["panels"] for series in panel["series"])
    return {series["label"]: series for series in every if series["label"]}


def row_names(page: Page) -> list[list[str]]:
    axes = (panel["y"] for panel in page["panels"])
    return [[name for _, name in y["ticks"]] for y in axes if y["scale"] == "rows" and y["ticks"]]


def text_width(names: list[str], longest: int) -> float:
    return LETTER_WIDTH * min(longest, max(map(len, names), default=0))


def draw_page(page: Page) -> Figure:
    panels, names, legend = page["panels"], row_names(page), legend_entries(page)
    left = max([MARGIN_LEFT, *(0.15 + text_width(rows, LONGEST_NAME) for rows in names)])
    columns = min(page["columns"] if left < 1.7 else 1, len(panels))
    if columns == 3 and len(panels) == 4:
        columns = 2
    page_width = PAGE_WIDTH if len(panels) > 1 else SINGLE_PANEL_WIDTH + left - MARGIN_LEFT
    width = page_width / columns - left - MARGIN_RIGHT
    height = ROW_HEIGHT * (max(map(len, names)) + 0.4) if names else width * page["aspect"]

    entry_width = 0.5 + text_width(list(legend), 2 * LONGEST_NAME)
    legend_columns = max(1, int((page_width - 0.2) / entry_width))
    title_height = 0.28 if page["title"] else 0.02
    head = title_height + LEGEND_LINE_HEIGHT * math.ceil(len(legend) / legend_columns)
    top = MARGIN_TOP if any(panel["title"] for panel in panels) else 0.12
    row_height = top + height + MARGIN_BOTTOM
    page_height = head + row_height * math.ceil(len(panels) / columns)

    figure = Figure(figsize=(page_width, page_height))
    for index, panel in enumerate(panels):
        row, column = divmod(index, columns)
        x = column / columns + left / page_width
        y = 1 - (head + (row + 1) * row_height - MARGIN_BOTTOM) / page_height
        axes = figure.add_axes((x, y, width / page_width, height / page_height))
        draw_panel(axes, panel, width, height)
    if page["title"]:
        figure.suptitle(shortened(page["title"], 80), y=1 - 0.08 / page_height, weight="bold")
    if legend:
        drawn = figure.legend(
            [legend_handle(series) for series in legend.values()],
            ["entry"] * len(legend),
            loc="upper center",
            bbox_to_anchor=(0.5, 1 - title_height / page_height),
            borderaxespad=0,
            columnspacing=1.4,
            ncol=legend_columns,
        )
        # Passed directly, a label that starts with an underscore would be left out.
        for text, label in zip(drawn.get_texts(), legend, strict=True):
            text.set_text(shortened(label, 2 * LONGEST_NAME))
    return figure


def save_figure(page: Page, folder: Path, formats: list[str]) -> None:
    matplotlib.rcdefaults()  # a user's matplotlibrc could hand the names to TeX
    matplotlib.rcParams.update(STYLE)
    figure = draw_page(page)
    for suffix in formats:
        figure.savefig(folder / f"{page['name']}.{suffix}", metadata=METADATA.get(suffix))
