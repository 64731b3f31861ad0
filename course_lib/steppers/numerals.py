"""Numbers and points as they are written in a line of arithmetic."""

from collections.abc import Iterable

from course_lib.figures.style import number


def short(value: float, places: int = 3) -> str:
    """A rounded number without trailing zeros after its point."""
    text = number(value, places)
    return text.rstrip("0").rstrip(".") if places else text


def bracketed(value: float, places: int = 3) -> str:
    """A number that may follow an operator or be squared."""
    text = short(value, places)
    return f"({text})" if text.startswith("−") else text


def spot(point: Iterable[float], places: int = 2) -> str:
    return f"({', '.join(short(value, places) for value in point)})"
