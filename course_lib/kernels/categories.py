"""Counting and looking up categories."""

import numpy as np

from course_lib.arrays import Array
from course_lib.kernels.jit import kernel, lean_kernel


@lean_kernel
def mark_present(X: Array, present: Array) -> bool:
    """Set present[f, v] for each whole number v in column f. False if one lies outside the table."""
    for i in range(len(X)):
        for f in range(X.shape[1]):
            if not 0 <= X[i, f] < present.shape[1]:
                return False
            if not present[f, X[i, f]]:  # threads share the table, and needless writes would make them queue
                present[f, X[i, f]] = True
    return True


@lean_kernel
def recode(X: Array, lookup: Array, unknown: int, codes: Array) -> None:
    for i in range(len(X)):
        for f in range(X.shape[1]):
            codes[i, f] = lookup[f, X[i, f]] if 0 <= X[i, f] < lookup.shape[1] else unknown


@kernel
def count_by_class(codes: Array, labels: Array, n_values: int, n_classes: int) -> Array:
    """counts[class, feature, value]. Negative codes, which stand for gaps, are not counted."""
    counts = np.zeros((n_classes, codes.shape[1], n_values))
    for i in range(len(codes)):
        own = counts[labels[i]]
        for f in range(codes.shape[1]):
            if codes[i, f] >= 0:
                own[f, codes[i, f]] += 1
    return counts


@lean_kernel
def add_evidence(codes: Array, evidence: Array, totals: Array) -> None:
    """totals[row, class] += evidence[class, feature, value], for each feature whose value is known."""
    for i in range(len(codes)):
        for c in range(len(evidence)):
            total = 0.0
            for f in range(codes.shape[1]):
                if codes[i, f] >= 0:
                    total += evidence[c, f, codes[i, f]]
            totals[i, c] += total


@lean_kernel
def cell_numbers(X: Array, f: int, inner_edges: Array, cells: Array) -> None:
    """Extend each row's cell number by one digit: its bin along feature f."""
    for i in range(len(X)):
        below = 0
        for edge in inner_edges:
            below += int(edge <= X[i, f])
        cells[i] = cells[i] * (len(inner_edges) + 1) + below
