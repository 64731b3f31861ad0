"""The k nearest rows, exactly, by a kd-tree or by a filtered scan. Ties go to the earlier row.

Euclidean distances are squared throughout this file.
"""

from typing import NamedTuple

import numpy as np

from course_lib.arrays import Array
from course_lib.kernels.jit import inline_kernel, kernel, lean_kernel, lean_summing_kernel

EUCLIDEAN, MANHATTAN, CHEBYSHEV = range(3)
LEAF_ROWS = 24
QUERY_BLOCK, ROW_BLOCK = 96, 512


class KDTree(NamedTuple):
    """Node i has children 2i + 1 and 2i + 2, and holds points[spans[i, 0] : spans[i, 1]]."""

    points: Array
    rows: Array  # each point's position in the training table
    spans: Array  # start, end, and the earliest training row in between
    boxes: Array  # lowest and highest corner


@inline_kernel
def widen(total: float, gap: float, metric: int) -> float:
    """A distance so far, with one more feature's gap."""
    return (
        total + gap * gap
        if metric == EUCLIDEAN
        else total + abs(gap)
        if metric == MANHATTAN
        else max(total, abs(gap))
    )


@inline_kernel
def distance(A: Array, a: int, B: Array, b: int, metric: int) -> float:
    total = 0.0
    for f in range(A.shape[1]):
        total = widen(total, A[a, f] - B[b, f], metric)
    return total


@kernel
def distances_to(X: Array, queries: Array, metric: int) -> Array:
    """From the first query to every row."""
    out = np.empty(len(X))
    for row in range(len(X)):
        out[row] = distance(X, row, queries, 0, metric)
    return out


@inline_kernel
def offer(distances: Array, rows: Array, q: int, gap: float, row: int) -> None:
    """Put a row into query q's sorted list, if it belongs there."""
    at = rows.shape[1] - 1
    if gap < distances[q, at] or (gap == distances[q, at] and row < rows[q, at]):
        while at and (gap < distances[q, at - 1] or (gap == distances[q, at - 1] and row < rows[q, at - 1])):
            distances[q, at], rows[q, at] = distances[q, at - 1], rows[q, at - 1]
            at -= 1
        distances[q, at], rows[q, at] = gap, row


def build_tree(X: Array) -> KDTree:
    size = 2 ** max(1, ((len(X) - 1) // LEAF_ROWS).bit_length() + 1) - 1
    tree = KDTree(X.copy(), np.arange(len(X)), np.empty((size, 3), np.int64), np.empty((size, 2, X.shape[1])))
    _divide(tree)
    return tree


@lean_kernel
def _divide(tree: KDTree) -> None:
    """Halve each node along its widest feature."""
    points, rows, spans, boxes = tree
    spans[0, 0], spans[0, 1] = 0, len(points)
    for node in range(len(spans)):
        start, end = spans[node, 0], spans[node, 1]
        own, widest, earliest = points[start:end], 0, len(points)
        for f in range(own.shape[1]):
            low, high = np.inf, -np.inf
            for i in range(len(own)):
                low, high = min(low, own[i, f]), max(high, own[i, f])
            boxes[node, 0, f], boxes[node, 1, f] = low, high
            widest = f if high - low > boxes[node, 1, widest] - boxes[node, 0, widest] else widest
        for row in rows[start:end]:
            earliest = min(earliest, row)
        spans[node, 2], child, middle = earliest, 2 * node + 1, (start + end) // 2
        if child < len(spans):
            _select(own, rows[start:end], widest, middle - start)
            spans[child, 0], spans[child, 1], spans[child + 1, 0], spans[child + 1, 1] = (
                start,
                middle,
                middle,
                end,
            )


@lean_kernel
def _select(points: Array, rows: Array, f: int, middle: int) -> None:
    """Quickselect: nothing before `middle` is larger in feature f than anything from it on."""
    low, high = 0, len(points) - 1
    while low < high:
        a, b, c = points[low, f], points[middle, f], points[high, f]
        pivot, i, j = max(min(a, b), min(max(a, b), c)), low, high
        while i <= j:
            while points[i, f] < pivot:
                i += 1
            while points[j, f] > pivot:
                j -= 1
            if i <= j:
                for g in range(points.shape[1]):
                    points[i, g], points[j, g] = points[j, g], points[i, g]
                rows[i], rows[j], i, j = rows[j], rows[i], i + 1, j - 1
        low, high = i if j < middle else low, j if middle < i else high


@kernel
def search_tree(tree: KDTree, queries: Array, metric: int, distances: Array, found: Array) -> None:
    """Visit the nearer child first, and skip any box that is further off than the kth nearest so far."""
    points, rows, spans, boxes = tree
    waiting, gaps = np.empty(130, np.int64), np.empty(130)
    for q in range(len(queries)):
        waiting[0], gaps[0], top = 0, 0.0, 1
        while top:
            top -= 1
            node, worst = waiting[top], distances[q, -1]
            if gaps[top] > worst or (gaps[top] == worst and spans[node, 2] > found[q, -1]):
                continue
            child = 2 * node + 1
            if child >= len(spans):
                for i in range(np.uint64(spans[node, 0]), np.uint64(spans[node, 1])):
                    gap = distance(points, i, queries, q, metric)
                    if gap <= worst:
                        offer(distances, found, q, gap, rows[i])
                continue
            left = right = 0.0
            for f in range(queries.shape[1]):
                x = queries[q, f]
                left = widen(left, max(boxes[child, 0, f] - x, x - boxes[child, 1, f], 0.0), metric)
                right = widen(right, max(boxes[child + 1, 0, f] - x, x - boxes[child + 1, 1, f], 0.0), metric)
            nearer = int(right < left)
            waiting[top], gaps[top] = child + 1 - nearer, max(left, right)
            waiting[top + 1], gaps[top + 1] = child + nearer, min(left, right)
            top += 2


@lean_summing_kernel
def _shrink(X: Array, centre: Array, scale: float, slack: float, out: Array) -> None:
    """Rows centred and scaled in single precision, each followed by a little under −‖row‖² / 2."""
    d = X.shape[1]
    for i in range(len(X)):
        square = 0.0
        for f in range(d):
            x = min(max((X[i, f] - centre[f]) * scale, -1e15), 1e15)
            out[i, f], square = x, square + x * x
        out[i, d] = -(1 - slack) * square / 2


@kernel
def scan(X: Array, queries: Array, centre: Array, scale: float, distances: Array, found: Array) -> None:
    """Euclidean search in many dimensions, where a kd-tree cannot skip anything.

    A fast single-precision matrix product gives a lower bound on every distance. Only rows whose bound
    could beat the kth nearest so far are measured exactly.
    """
    d, slack = X.shape[1], (X.shape[1] + 8) * 2.5e-7
    asking, rows = (
        np.zeros((len(queries) + QUERY_BLOCK, d + 1), np.float32),
        np.zeros((ROW_BLOCK, d + 1), np.float32),
    )
    scores, own = np.zeros((QUERY_BLOCK, ROW_BLOCK), np.float32), np.empty(len(queries))
    _shrink(queries, centre, scale, slack, asking)
    for q in range(len(queries)):
        own[q], asking[q, d] = asking[q, d], 1.0
    for start in range(0, len(X), ROW_BLOCK):
        block = X[start : start + ROW_BLOCK]
        _shrink(block, centre, scale, slack, rows)
        for first in range(0, len(queries), QUERY_BLOCK):
            count = min(QUERY_BLOCK, len(queries) - first)
            np.dot(asking[first : first + count], rows.T, scores[:count])
            for q in range(first, first + count):
                line = scores[q - first]
                bar = np.float32(-own[q] - distances[q, -1] * scale * scale * (0.5 + slack) - 1e-30)
                for i in range(len(block) if _any_reach(line, bar) else 0):
                    if line[i] >= bar:
                        offer(distances, found, q, distance(block, i, queries, q, EUCLIDEAN), start + i)
                        bar = np.float32(-own[q] - distances[q, -1] * scale * scale * (0.5 + slack) - 1e-30)


@inline_kernel
def _any_reach(scores: Array, bar: np.float32) -> bool:
    reached = False
    for i in range(len(scores)):
        reached |= scores[i] >= bar
    return reached


@kernel
def tally(labels: Array, weights: Array, n_classes: int) -> Array:
    """Each class's total weight among each query's neighbours."""
    votes = np.zeros((len(labels), n_classes))
    for q in range(len(labels)):
        for i in range(labels.shape[1]):
            votes[q, labels[q, i]] += weights[q, i]
    return votes
