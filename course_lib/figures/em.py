"""Pictures of EM: points shared between components, the climb, and the bound that guarantees it."""

from collections.abc import Sequence
from typing import Any

import matplotlib.pyplot as plt
import numpy as np
from matplotlib.axes import Axes
from matplotlib.colors import to_rgb
from matplotlib.ticker import MaxNLocator
from scipy.special import logsumexp

from course_lib.arrays import Array
from course_lib.figures.plane import point_size
from course_lib.figures.style import BLUE, GREY, INK, ORANGE, colour, marker


def draw_shared_points(axes: Axes, points: Array, shares: Array) -> None:
    """Each point in its components' colours, mixed by share, and the shape of the one with most."""
    palette = np.array([to_rgb(colour(j)) for j in range(shares.shape[1])])
    mixed, leaders = (shares @ palette).clip(0, 1), shares.argmax(axis=1)
    look: dict[str, Any] = {
        "s": point_size(len(points)),
        "edgecolors": "white",
        "linewidths": 0.5,
        "zorder": 3,
    }
    for j in np.unique(leaders):
        across, up = points[leaders == j].T
        axes.scatter(across, up, c=mixed[leaders == j], marker=marker(j), **look)


def frame_climb(axes: Axes, rounds: Sequence[int], scores: Sequence[float]) -> None:
    """Limits for a run's log-likelihoods. A wild first guess is left below the frame."""
    later = scores[1:] or scores
    low, high = min(later), max(later)
    span = max(high - low, 1.0)
    low = min(low, scores[0]) if scores[0] > low - span else low
    axes.set(xlabel="round", xlim=(-0.06 * max(*rounds, 1), 1.08 * max(*rounds, 1)), title="log-likelihood")
    axes.set_ylim(low - 0.15 * span, high + 0.12 * span)
    axes.xaxis.set_major_locator(MaxNLocator(3, integer=True))
    axes.yaxis.set_major_locator(MaxNLocator(5))
    axes.ticklabel_format(axis="y", useOffset=False)
    axes.grid(axis="y")


def draw_climb(axes: Axes, rounds: Sequence[int], scores: Sequence[float]) -> None:
    axes.plot(rounds, scores, "o-", color=INK, ms=4, lw=1.8)
    axes.plot(rounds[-1], scores[-1], "o", color=INK, ms=10)
    if scores[-1] < axes.get_ylim()[0]:
        axes.annotate("far below\n↓", (0.5, 0.02), xycoords="axes fraction", ha="center", size=12)


def coin_log_joint(tosses: Array, biases: Array) -> Array:
    """ln P(coin and set) for equally likely coins: `biases` (…, coins) gives (…, sets, coins)."""
    chances = biases[..., np.newaxis, :]
    return tosses[:, :1] * np.log(chances) + tosses[:, 1:] * np.log(1 - chances) - np.log(biases.shape[-1])


def draw_landscape(axes: Axes, tosses: Array) -> None:
    """Contours of the log-likelihood over both coins' biases. Darker is higher."""
    ticks = np.linspace(0.002, 0.998, 70)
    grid = np.stack(np.meshgrid(ticks, ticks), axis=-1)
    kinds, counts = np.unique(tosses, axis=0, return_counts=True)
    joint = coin_log_joint(kinds, grid)
    height = np.logaddexp(joint[..., 0], joint[..., 1]) @ counts
    levels = np.unique(np.quantile(height, [0, 0.3, 0.5, 0.65, 0.77, 0.86, 0.92, 0.96, 0.985, 0.996, 1]))
    if len(levels) > 1:
        shades = [str(grey) for grey in np.linspace(1, 0.55, len(levels) - 1)]
        axes.contourf(ticks, ticks, height, levels, colors=shades)
    axes.set(xlim=(0, 1), ylim=(0, 1), xlabel="θ of coin A", ylabel="θ of coin B", aspect="equal")


def show_lower_bounds(tosses: Array, start: float = 0.55, other: float = 0.52) -> None:
    """Two rounds of EM on coin A's bias, with coin B's held at `other`."""
    tosses, ticks = np.asarray(tosses, dtype=float), np.linspace(0.48, 0.93, 600)
    joint = coin_log_joint(tosses, np.column_stack([ticks, np.full_like(ticks, other)]))
    truth = logsumexp(joint, axis=2).sum(axis=1)
    _, axes = plt.subplots()
    axes.plot(ticks, truth, color=INK, lw=3, label="log-likelihood")
    at = int(np.abs(ticks - start).argmin())
    for turn, (shade, dashes) in enumerate([(BLUE, "--"), (ORANGE, "-.")], 1):
        log_shares = joint[at] - logsumexp(joint[at], axis=1, keepdims=True)
        bound = (np.exp(log_shares) * (joint - log_shares)).sum(axis=(1, 2))
        top = int(bound.argmax())
        axes.plot(ticks, bound, dashes, color=shade, label=f"bound from E-step {turn}")
        axes.plot(ticks[at], truth[at], "o", color=shade, ms=11, zorder=4)
        axes.plot(ticks[top], bound[top], "^", color=shade, ms=11, zorder=4)
        axes.vlines(ticks[top], bound[top], truth[top], color=GREY, linestyles=":")
        for text, spot, offset in [("E", (ticks[at], truth[at]), 11), ("M", (ticks[top], bound[top]), -22)]:
            axes.annotate(f"{text}{turn}", spot, (0, offset), textcoords="offset points", ha="center")
        at = top
    axes.set(xlabel=f"θ of coin A (coin B held at {other})", ylabel="log-likelihood")
    axes.set_ylim(truth[0] - 0.2, truth.max() + 0.4)
    axes.legend(loc="upper left")
