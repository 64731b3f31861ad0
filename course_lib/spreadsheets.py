"""CSV and xlsx files, as people save them, read into rows of text."""

import csv
import io
import re
import zipfile
from collections import Counter
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from course_lib.errors import UserError

MOST_MEGABYTES = 50
SEPARATORS = ",;\t|"


@dataclass
class Sheet:
    name: str
    rows: list[list[str]]  # exactly as written, so that row i is the file's row i + 1
    separator: str = ","


def open_sheet(path: Path) -> Sheet:
    with path.open("rb") as file:
        return read_sheet(path.name, file.read(MOST_MEGABYTES * 2**20 + 1))


def read_sheet(name: str, content: bytes) -> Sheet:
    if len(content) > MOST_MEGABYTES * 2**20:
        raise UserError(f"{name} is larger than the limit of {MOST_MEGABYTES} MB.")
    sheet = (
        _from_workbook(name, content)
        if name.lower().endswith((".xlsx", ".xlsm"))
        else _from_csv(name, content)
    )
    if not any(cell.strip() for row in sheet.rows for cell in row):
        raise UserError(f"{name} is empty.")
    return sheet


def tidy(cell: str) -> str:
    """A cell without stray spaces, or the ="0123" and '0123 with which spreadsheets protect an ID."""
    return re.sub(r"""^="(.*)"$|^'(?=\d+$)""", r"\1", " ".join(cell.replace("\u200b", "").split()))


def _from_csv(name: str, content: bytes) -> Sheet:
    try:
        text = content.decode("utf-8-sig")
    except UnicodeDecodeError as error:
        row = content.count(b"\n", 0, error.start) + 1
        raise UserError(
            f'{name}, row {row}: this is not UTF-8 text. Save it as "CSV UTF-8" or as .xlsx.'
        ) from None
    if "\0" in text:
        raise UserError(f'{name} is not UTF-8 text. Save it as "CSV UTF-8" or as .xlsx.')
    separator = max(SEPARATORS, key=lambda candidate: _regularity(text[:20_000], candidate))
    rows: list[list[str]] = []
    try:
        rows.extend(_reader(text, separator, strict=True))
    except csv.Error:
        raise UserError(f"{name}, row {len(rows) + 1}: a quotation mark is out of place.") from None
    return Sheet(name, rows, separator)


def _reader(text: str, separator: str, **options: Any) -> Any:
    # Spaces are kept, so that a sheet can be written back as it was, unless they hide an opening quote.
    spaced = f'{separator} "' in text
    return csv.reader(io.StringIO(text, newline=""), delimiter=separator, skipinitialspace=spaced, **options)


def _regularity(start: str, separator: str) -> tuple[int, int]:
    """How many rows share the commonest width above 1. Decimal commas make ragged rows, and so lose."""
    widths = Counter(len(row) for row in _reader(start, separator) if len(row) > 1)
    return max(((rows, width) for width, rows in widths.items()), default=(0, 0))


def _from_workbook(name: str, content: bytes) -> Sheet:
    """The first sheet that holds a table."""
    import openpyxl

    try:
        if (
            sum(entry.file_size for entry in zipfile.ZipFile(io.BytesIO(content)).infolist())
            > 4 * MOST_MEGABYTES * 2**20
        ):
            raise UserError(f"{name} unpacks to more than the limit of {4 * MOST_MEGABYTES} MB.")
        rows: list[list[str]] = []
        for page in openpyxl.load_workbook(io.BytesIO(content), read_only=True, data_only=True).worksheets:
            page.reset_dimensions()
            rows = (
                [[_shown(cell) for cell in row] for row in page.iter_rows()]
                if page.sheet_state == "visible"
                else []
            )
            if sum(map(any, rows)) > 1:
                break
    except (zipfile.BadZipFile, KeyError, ValueError, SyntaxError, OSError):
        raise UserError(f"{name} is not a readable .xlsx workbook. Save it again as .xlsx or CSV.") from None
    return Sheet(name, rows)


def _shown(cell: Any) -> str:
    value = cell.value
    if isinstance(value, int | float) and not isinstance(value, bool) and value == int(value):
        padded = re.fullmatch("0+", cell.number_format or "")  # how Excel keeps an ID's leading zeros
        return str(int(value)).zfill(len(padded[0]) if padded else 0)
    return "" if value is None else str(value)
