"""Squared distances from rows to centres, for k-means, vector quantisation and maps.

Rows are taken a tile at a time and transposed, so that the inner loops run along many rows at once.
Distances come from differences, never from ‖x‖² − 2x·c + ‖c‖², which loses values near 1e9.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from course_lib.arrays import Array
from course_lib.kernels.jit import kernel, lean_kernel, lean_summing_kernel
from course_lib.kernels.threads import over_rows

TILE = 128


class Assignment(NamedTuple):
    labels: Array  # each row's nearest centre; the first, if several tie
    squared_distances: Array  # from each row to that centre


def nearest_centre(X: Array, centres: Array) -> Assignment:
    labels, distances = np.empty(len(X), np.int32), np.empty(len(X))
    points = np.array(centres, dtype=float, order="C")
    number_bits = 2 ** (len(points) - 1).bit_length() - 1
    over_rows(
        lambda rows: _assign(X[rows], points, number_bits, labels[rows], distances[rows]),
        len(X),
        points.size / 4 + 10,
    )
    return Assignment(labels, distances)


def squared_distances(X: Array, centres: ArrayLike) -> Array:
    """‖x − c‖² with a row per centre and a column per row of X."""
    points = np.array(centres, dtype=float, order="C")
    table = np.empty((len(points), len(X)))
    over_rows(lambda rows: _tabulate(X[rows], points, table, rows.start), len(X), points.size + 30)
    return table


@lean_kernel
def load_tile(X: Array, start: int, tile: Array) -> int:
    """Copy rows from `start` into the columns of `tile`, and return how many there were."""
    rows = X[start : start + tile.shape[1]]
    for f in range(X.shape[1]):
        for i in range(len(rows)):
            tile[f, i] = rows[i, f]
    return len(rows)


@lean_summing_kernel
def tile_distances(tile: Array, point: Array, out: Array) -> None:
    """out[i] = ‖tile[:, i] − point‖², four features to a pass."""
    d = len(point)
    for i in range(len(out)):
        out[i] = 0.0
    for quad in range(d // 4):
        f = 4 * quad
        p0, p1, p2, p3 = point[f], point[f + 1], point[f + 2], point[f + 3]
        for i in range(len(out)):
            a, b, c, e = tile[f, i] - p0, tile[f + 1, i] - p1, tile[f + 2, i] - p2, tile[f + 3, i] - p3
            out[i] += a * a + b * b + c * c + e * e
    for f in range(d - d % 4, d):
        p0 = point[f]
        for i in range(len(out)):
            a = tile[f, i] - p0
            out[i] += a * a


@kernel
def _assign(X: Array, centres: Array, number_bits: int, labels: Array, distances: Array) -> None:
    """Positive floats sort as their bits do. With a centre's number in place of a distance's last few
    bits, one minimum finds both the distance and the centre, and does so for several rows at once.
    """
    tile, current, best = np.zeros((X.shape[1], TILE)), np.empty(TILE), np.empty(TILE)
    current_bits, best_bits = current.view(np.int64), best.view(np.int64)
    for start in range(0, len(X), TILE):
        size = load_tile(X, start, tile)
        for i in range(TILE):
            best[i] = np.inf
        for j in range(len(centres)):
            tile_distances(tile, centres[j], current)
            for i in range(TILE):
                best_bits[i] = min(best_bits[i], current_bits[i] & ~number_bits | j)
        own_labels, own_distances = labels[start:], distances[start:]
        for i in range(size):
            own_labels[i] = best_bits[i] & number_bits
            best_bits[i] &= ~number_bits
        for i in range(size):
            own_distances[i] = best[i]


@lean_kernel
def move_rows(X: Array, old: Array, new: Array, sums: Array, counts: Array) -> int:
    """Keep each cluster's sum and count up to date, and return how many rows switched. −1 is no cluster."""
    switched = 0
    for i in range(len(X)):
        if old[i] != new[i]:
            switched += 1
            for cluster, sign in ((np.int64(old[i]), -1), (np.int64(new[i]), 1)):
                if cluster >= 0:
                    counts[cluster] += sign
                    for f in range(X.shape[1]):
                        sums[cluster, f] += sign * X[i, f]
    return switched


@kernel
def _tabulate(X: Array, centres: Array, table: Array, offset: int) -> None:
    tile = np.zeros((X.shape[1], TILE))
    for start in range(0, len(X), TILE):
        size = load_tile(X, start, tile)
        for j in range(len(centres)):
            tile_distances(tile, centres[j], table[j][offset + start : offset + start + size])
