"""Tuned inner loops, compiled by numba and shared between algorithms."""
