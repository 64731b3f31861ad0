"""Tables with text in them. Each category gets a number, its position in `model.categories_[column]`."""

from typing import Any

import numpy as np
import pandas as pd
from sklearn.utils.validation import check_array

from course_lib.algorithms import inputs
from course_lib.arrays import Array
from course_lib.kernels.categories import mark_present, recode
from course_lib.kernels.threads import over_rows

UNSEEN, MISSING = -1, -2
MOST_CATEGORIES = 1000
SMALL = 256  # whole numbers below this are recoded through a lookup table


def mixed(model: Any, X: Any, *, fitting: bool, allow_nan: bool = False) -> Array:
    """Numbers as they are and text as category numbers, with NaN for a gap and −1 for an unseen category.

    `categories_` holds None for a numeric column.
    """
    if not fitting:
        inputs.require_fitted(model)
    if _all_numbers(X) if fitting else all(known is None for known in model.categories_):
        table = inputs.numbers(model, X, fitting=fitting, allow_nan=allow_nan)
        if fitting:
            model.categories_ = [None] * table.shape[1]
        return table
    columns = _columns(model, X, fitting)
    if fitting:
        model.categories_ = [
            None if column.dtype.kind in "fiu" else _categories(column) for column in columns
        ]
    table = np.empty((len(columns[0]), len(columns)))
    for f, (column, known) in enumerate(zip(columns, model.categories_)):
        if known is None:
            table[:, f] = column.to_numpy(dtype=float, na_value=np.nan)
        else:
            codes = _codes(column, known)
            table[:, f] = np.where(codes == MISSING, np.nan, codes)
    inputs.refuse_gaps(model, X, table, allow_nan)
    return table


def categorical(model: Any, X: Any, *, fitting: bool) -> Array:
    """Every column as category numbers, with MISSING for a gap and UNSEEN for a new value."""
    whole = X.to_numpy() if isinstance(X, pd.DataFrame) and all(kind == np.int64 for kind in X.dtypes) else X
    if type(whole) is np.ndarray and whole.ndim == 2 and whole.size and whole.dtype.kind == "i":
        inputs.match_columns(model, X, whole.shape[1], fitting)
        codes = _small_number_codes(model, np.require(whole, np.int64, ["C", "W"]), fitting)
        if codes is not None:
            return codes
    columns = _columns(model, X, fitting)
    if fitting:
        model.categories_ = [_categories(column) for column in columns]
    return np.column_stack([_codes(column, known) for column, known in zip(columns, model.categories_)])


def _small_number_codes(model: Any, X: Array, fitting: bool) -> Array | None:
    if fitting:
        present = np.zeros((X.shape[1], SMALL), bool)
        if not all(over_rows(lambda rows: mark_present(X[rows], present), len(X), 2 * X.shape[1])):
            return None
        model.categories_ = [row.nonzero()[0] for row in present]
    elif not all(
        known.dtype.kind == "i" and known[0] >= 0 and known[-1] < SMALL for known in model.categories_
    ):
        return None
    lookup, codes = np.full((X.shape[1], SMALL), UNSEEN, np.int16), np.empty(X.shape, np.int16)
    for f, known in enumerate(model.categories_):
        lookup[f, known] = np.arange(len(known))
    over_rows(lambda rows: recode(X[rows], lookup, UNSEEN, codes[rows]), len(X), 2 * X.shape[1])
    return codes


def _all_numbers(X: Any) -> bool:
    if isinstance(X, pd.DataFrame):
        return all(kind.kind in "fiu" for kind in X.dtypes)
    values = np.asarray(X)
    return values.dtype.kind not in "OUS" or not any(isinstance(value, str) for value in values.flat)


def _columns(model: Any, X: Any, fitting: bool) -> list[pd.Series]:
    if not isinstance(X, pd.DataFrame) or X.empty:
        # Left to itself, NumPy would turn the numbers in a list of mixed rows into text.
        rows = np.array(X, dtype=object) if isinstance(X, list | tuple) else X
        X = pd.DataFrame(check_array(rows, dtype=None, ensure_all_finite=False, estimator=model))
    inputs.match_columns(model, X, X.shape[1], fitting)
    return [column.infer_objects() if column.dtype == object else column for _, column in X.items()]


def _categories(column: pd.Series) -> Array:
    """Numbers and ordered categories in their order; text in order of first appearance."""
    values = column.dropna().drop_duplicates() if column.hasnans else column.drop_duplicates()
    if len(values) > MOST_CATEGORIES:
        raise ValueError(
            f"The column {column.name!r} has {len(values):,} different values, and {MOST_CATEGORIES:,} is the "
            "most that can be categories. Drop it if it names the rows, or group it with pandas.cut."
        )
    in_order = column.dtype.kind in "fiub" or isinstance(column.dtype, pd.CategoricalDtype)
    return np.asarray(values.sort_values() if in_order else values)


def _codes(column: pd.Series, known: Array) -> Array:
    codes, values = pd.factorize(np.asarray(column))
    position = {value: code for code, value in enumerate(known)}
    return np.array([*(position.get(value, UNSEEN) for value in values), MISSING], np.int16)[codes]
