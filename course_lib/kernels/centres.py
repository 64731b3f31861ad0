"""Squared distances from rows to centres, for k-means, vector quantisation and maps.

Rows are taken a tile at a time and transposed, so that the inner loops run along many rows at once.
Distances come from differences, never from ‖x‖² − 2x·c + ‖c‖², which loses values near 1e9.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike

from course_lib.arrays import Array
from course_lib.kernels.jit import kernel, summing_kernel
from course_lib.kernels.threads import added_up, over_rows

TILE = 128


class Assignment(NamedTuple):
    labels: Array  # each row's nearest centre; the first, if several tie
    squared_distances: Array  # from each row to that centre
    sums: Array  # of the rows that chose each centre
    counts: Array


def nearest_centre(X: Array, centres: Array) -> Assignment:
    """Give each row to its nearest centre, totalling each centre's rows in the same pass."""
    labels, distances = np.empty(len(X), np.int32), np.empty(len(X))
    centres = np.array(centres, dtype=float, order="C")
    pieces = over_rows(
        lambda rows: _assign(X[rows], centres, labels[rows], distances[rows]), len(X), centres.size + 30
    )
    sums, counts = added_up(pieces)
    return Assignment(labels, distances, sums, counts)


def squared_distances(X: Array, centres: ArrayLike) -> Array:
    """‖x − c‖² with a row per centre and a column per row of X."""
    points = np.array(centres, dtype=float, order="C")
    table = np.empty((len(points), len(X)))
    over_rows(lambda rows: _tabulate(X[rows], points, table, rows.start), len(X), points.size + 30)
    return table


@kernel
def load_tile(X: Array, start: int, tile: Array) -> int:
    """Copy rows from `start` into the columns of `tile`, and return how many there were."""
    rows = X[start : start + tile.shape[1]]
    for f in range(X.shape[1]):
        for i in range(len(rows)):
            tile[f, i] = rows[i, f]
    return len(rows)


@summing_kernel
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
def _assign(X: Array, centres: Array, labels: Array, distances: Array) -> tuple[Array, Array]:
    k, d = centres.shape
    sums, counts = np.zeros((k, d)), np.zeros(k, np.int64)
    tile, current = np.zeros((d, TILE)), np.empty(TILE)
    best, winner = np.empty(TILE), np.zeros(TILE, np.int64)
    for start in range(0, len(X), TILE):
        size = load_tile(X, start, tile)
        best[:] = np.inf
        for j in range(k):
            tile_distances(tile, centres[j], current)
            for i in range(len(best)):
                # Centres come in rising order, so max() keeps the newest winner without a branch.
                winner[i] = max(winner[i], j * (current[i] < best[i]))
                best[i] = min(current[i], best[i])
        rows, own_labels, own_distances = X[start:], labels[start:], distances[start:]
        for i in range(size):
            j = winner[i]
            own_labels[i], own_distances[i], winner[i] = j, best[i], 0
            counts[j] += 1
            for f in range(d):
                sums[j, f] += rows[i, f]
        winner[size:] = 0
    return sums, counts


@kernel
def _tabulate(X: Array, centres: Array, table: Array, offset: int) -> None:
    tile = np.zeros((X.shape[1], TILE))
    for start in range(0, len(X), TILE):
        size = load_tile(X, start, tile)
        for j in range(len(centres)):
            tile_distances(tile, centres[j], table[j][offset + start : offset + start + size])
