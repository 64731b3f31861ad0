"""Checking a whole table in one quick pass."""

import numpy as np

from course_lib.arrays import Array
from course_lib.kernels.jit import lean_summing_kernel
from course_lib.kernels.threads import over_rows


def squares_are_finite(table: Array) -> bool:
    """False if any cell is NaN, infinite, or so large that distances would overflow."""
    cells = table.reshape(-1)
    return bool(np.isfinite(sum(over_rows(lambda some: _sum_of_squares(cells[some]), len(cells), 0.2))))


@lean_summing_kernel
def _sum_of_squares(cells: Array) -> float:
    # Not np.vdot, whose threads would go on spinning while ours need the cores.
    total = 0.0
    for i in range(len(cells)):
        total += cells[i] * cells[i]
    return total
