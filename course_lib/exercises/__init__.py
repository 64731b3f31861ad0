"""What exercise cells use: checks, hidden tests and each student's own numbers."""

from course_lib.comparing import same, same_partition
from course_lib.exercises.checks import Check, HiddenTest, Practice
from course_lib.exercises.draw import Draw

__all__ = ["Check", "Draw", "HiddenTest", "Practice", "same", "same_partition"]
