"""Scores and partitions for splits with a branch per category, where rows may carry fractional weights."""

import numpy as np

from course_lib.arrays import Array
from course_lib.kernels.jit import kernel, lean_kernel
from course_lib.kernels.splits import ENTROPY, purity, x_log_x


@kernel
def score_categories(
    X: Array, sizes: Array, rows: Array, weights: Array, labels: Array, n_classes: int, min_cases: float
) -> tuple[Array, Array]:
    """Information gain and split information for each feature with sizes[f] > 0 categories.

    Both are NaN for other features, and unless two branches would hold `min_cases`. Rows that lack the
    value gain nothing, and count as one more branch in the split information.
    """
    gains, split_information = np.empty(len(sizes)), np.empty(len(sizes))
    starts, total = np.zeros(len(sizes) + 1, np.int64), 0.0
    for f in range(len(sizes)):
        starts[f + 1] = starts[f] + sizes[f] + 1
    counts = np.zeros((starts[-1], n_classes))  # a row per branch, then one for all the known values
    for i in range(len(rows)):
        total += weights[i]
        for f in range(len(sizes)):
            if sizes[f] and X[rows[i], f] >= 0:
                counts[starts[f] + int(X[rows[i], f]), labels[rows[i]]] += weights[i]
    for f in range(len(sizes)):
        pooled = counts[starts[f + 1] - 1]
        known = after = spread = 0.0
        large_enough = 0
        for branch in counts[starts[f] : starts[f + 1] - 1]:
            size = 0.0
            for c in range(n_classes):
                size += branch[c]
                pooled[c] += branch[c]
            known, spread = known + size, spread + x_log_x(size)
            after += purity(branch, size, ENTROPY)
            large_enough += int(size >= min_cases - 1e-9)
        gains[f] = split_information[f] = np.nan
        if sizes[f] and (large_enough >= 2 or min_cases == 0):
            gains[f] = max(0.0, after - purity(pooled, known, ENTROPY)) / total
            split_information[f] = (x_log_x(total) - spread - x_log_x(total - known)) / total
    return gains, split_information


@lean_kernel
def first_best(scores: Array) -> int:
    """The position of the largest score, the first if several tie, or −1 if all are NaN."""
    best, bar = -1, -np.inf
    for f in range(len(scores)):
        if scores[f] > bar:
            best, bar = f, scores[f] + 1e-12
    return best


@kernel
def share_out(
    X: Array,
    f: int,
    threshold: float,
    n_branches: int,
    rows: Array,
    weights: Array,
    labels: Array,
    n_classes: int,
) -> tuple[Array, Array, Array, Array]:
    """Send rows down their branches. A row that lacks the value goes down all of them, in proportion.

    Returns the branches' rows and weights end to end, where each branch starts, and its class weights.
    """
    branch_of, sizes = np.empty(len(rows), np.int64), np.zeros(n_branches)
    lengths, starts = np.zeros(n_branches, np.int64), np.zeros(n_branches + 1, np.int64)
    known, gaps = 0.0, 0
    for i in range(len(rows)):
        x = X[rows[i], f]
        branch_of[i] = -1 if np.isnan(x) else int(x) if np.isnan(threshold) else int(x > threshold)
        if branch_of[i] < 0:
            gaps += 1
        else:
            sizes[branch_of[i]] += weights[i]
            lengths[branch_of[i]] += 1
            known += weights[i]
    for b in range(n_branches):
        starts[b + 1] = starts[b] + lengths[b] + (gaps if lengths[b] else 0)
        lengths[b] = starts[b]
    new_rows, new_weights = np.empty(starts[-1], np.int64), np.empty(starts[-1])
    counts = np.zeros((n_branches, n_classes))
    for i in range(len(rows)):
        own = branch_of[i]
        for b in range(max(own, 0), n_branches if own < 0 else own + 1):
            if sizes[b] > 0:
                weight = weights[i] * sizes[b] / known if own < 0 else weights[i]
                new_rows[lengths[b]], new_weights[lengths[b]] = rows[i], weight
                counts[b, labels[rows[i]]] += weight
                lengths[b] += 1
    return new_rows, new_weights, starts, counts
