"""The course's tables and its photograph. data/SOURCES.md gives their credits and licences."""

import numpy as np
import pandas as pd
from PIL import Image

from course_lib.arrays import Array
from course_lib.catalogue import DATA


def table_names() -> list[str]:
    return sorted(path.stem for path in DATA.rglob("*.csv"))


def load_table(name: str) -> pd.DataFrame:
    """A real data set or worked example, with its target (if any) in the last column.

    >>> load_table("loan").shape
    (15, 6)
    """
    if name not in table_names():
        raise ValueError(f"There is no table {name!r}. Choose one of: {', '.join(table_names())}.")
    # The loan table's "true" and "false" are categories, which pandas would turn into booleans.
    return pd.read_csv(next(DATA.rglob(f"{name}.csv")), dtype={"Has_job": str, "Own_house": str})


def load_photo() -> Array:
    """Chelsea the cat, as a 300 × 451 × 3 array of red, green and blue from 0 to 255."""
    with Image.open(DATA / "chelsea.png") as photo:
        return np.array(photo.convert("RGB"))
