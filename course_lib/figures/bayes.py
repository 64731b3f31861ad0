"""Pictures of Bayes' rule: bars by class, and a crowd of people who take a test."""

from collections.abc import Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
import pandas as pd
from matplotlib.axes import Axes
from matplotlib.collections import PolyCollection
from matplotlib.patches import Patch

from course_lib.arrays import Array
from course_lib.figures.plane import class_legend
from course_lib.figures.style import BLUE, INK, ORANGE, colour, marker, plain, tint

HATCHES = ("", "//", "..", "xx", "\\\\", "oo", "--", "++", "||", "**")


def class_fill(code: int) -> dict[str, Any]:
    """A class's colour, with a pattern for those who cannot tell the colours apart."""
    return {"facecolor": colour(code), "edgecolor": "white", "hatch": HATCHES[code % len(HATCHES)], "lw": 0}


def fill_legend(owner: Any, names: Sequence[Any], **placement: Any) -> None:
    handles = [Patch(**class_fill(code)) for code in range(len(names))]
    owner.legend(handles, map(plain, names), ncols=min(len(names), 6), frameon=False, **placement)


def draw_boxes(axes: Axes, left: Any, right: Any, bottom: Any, top: Any, **look: Any) -> None:
    """Many rectangles as one artist, which is far quicker than `bar`."""
    x0, x1, y0, y1 = np.broadcast_arrays(left, right, bottom, top)
    corners = np.array([[x0, y0], [x1, y0], [x1, y1], [x0, y1]]).transpose(2, 0, 1)
    look.setdefault("zorder", 2)
    axes.add_collection(PolyCollection(list(corners), **look), autolim=False)


def draw_class_bars(axes: Axes, heights: Array, *, hollow: bool = False, width: float = 1) -> Array:
    """A group of bars for each row, `width` apart from 0 on, with a bar per class. Gives the bars' middles."""
    n_groups, k = heights.shape
    lefts = width * (np.arange(n_groups)[:, np.newaxis] + 0.1 + 0.8 * np.arange(k) / k)
    for code, left in enumerate(lefts.T):
        outline = {"facecolor": "none", "edgecolor": colour(code), "lw": 1.7, "linestyle": ":"}
        draw_boxes(
            axes,
            left,
            left + 0.8 * width / k,
            0,
            heights[:, code],
            **(outline if hollow else class_fill(code)),
        )
    return lefts + 0.4 * width / k


def show_counts(feature: pd.Series, labels: pd.Series) -> None:
    """A histogram of a categorical feature, with a bar for each class."""
    table = pd.crosstab(feature, labels)
    axes = plt.subplots(figsize=(8, 3.6))[1]
    counts = table.to_numpy()
    for x, count in zip(draw_class_bars(axes, counts).flat, counts.flat):
        axes.text(x, count, str(count), ha="center", va="bottom")
    axes.set_xticks(np.arange(len(table)) + 0.5, map(plain, table.index))
    axes.set(xlim=(0, len(table)), ylim=(0, counts.max() * 1.12), xlabel=plain(feature.name), ylabel="count")
    fill_legend(axes, list(table.columns), loc="upper right")


def show_screening(ill: int, caught: int, false_alarms: int, people: int = 1000) -> None:
    """Everyone who takes a test, and beside them those who test positive."""
    figure, (crowd, flagged) = plt.subplots(1, 2, figsize=(9, 4.2), width_ratios=[2.6, 1])
    is_ill = np.arange(people) < ill
    positive = (np.arange(people) < caught) | (np.arange(people) >= people - false_alarms)
    seats = np.random.default_rng(3).permutation(people)
    for code, shade in enumerate([BLUE, ORANGE]):
        for ringed in (False, True):
            down, across = np.divmod(seats[(is_ill == code) & (positive == ringed)], 40)
            fill = shade if ringed or code else tint(shade, 0.25)
            crowd.scatter(
                across, -down, 48, [fill], marker=marker(code), edgecolors=INK if ringed else "none"
            )
        down, across = np.divmod(np.flatnonzero(is_ill[positive] == code), 7)
        flagged.scatter(across, -down, 260, shade, marker=marker(code), edgecolors=INK)
    crowd.set_title(f"{people:,} people, {ill} of them ill")
    flagged.set_title(f"The {positive.sum()} who test positive")
    flagged.margins(0.1, 0.07)
    for axes in (crowd, flagged):
        axes.set_axis_off()
    class_legend(figure, ["well", "ill"], loc="outside lower center", ncols=2, frameon=False)


def show_empty_cells(results: pd.DataFrame) -> None:
    """Shares between 0 and 1, a line for each column, against the number of features."""
    axes = plt.subplots(figsize=(8, 3.8))[1]
    for code, (name, shares) in enumerate(results.items()):
        axes.plot(shares, marker=marker(code), label=plain(name), clip_on=False)
    axes.set(xlabel="features", xticks=results.index, ylim=(0, 1.02))
    axes.yaxis.set_major_formatter("{x:.0%}")
    axes.grid(axis="y")
    axes.legend(loc="center left")
