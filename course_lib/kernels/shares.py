"""From log scores to probabilities, inside other kernels."""

import numpy as np

from course_lib.arrays import Array
from course_lib.kernels.jit import lean_kernel


@lean_kernel
def to_shares(scores: Array) -> tuple[float, float]:
    """Softmax in place. Returns (top, total), where ln Σ exp(score) = top + ln(total)."""
    top, total = -np.inf, 0.0
    for i in range(len(scores)):
        top = max(top, scores[i])
    for i in range(len(scores)):
        gap = scores[i] - top
        scores[i] = np.exp(gap) if gap > -200 else 0.0  # smaller ones would end up as slow subnormal numbers
        total += scores[i]
    for i in range(len(scores)):
        scores[i] /= total
    return top, total
