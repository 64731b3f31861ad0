"""The files in a folder or zip, listed without unpacking anything."""

import io
import re
import unicodedata
import zipfile
import zlib
from collections.abc import Callable, Collection, Iterator
from dataclasses import dataclass
from functools import partial
from pathlib import Path

from course_lib.errors import UserError
from grader.sandbox.limits import MEGABYTE

CLUTTER = re.compile(r"\..*|__MACOSX|__pycache__|Thumbs\.db|desktop\.ini")
MOST_ENTRIES = 100_000


@dataclass(frozen=True)
class Entry:
    parts: tuple[str, ...]
    size: int
    read: Callable[[], bytes]  # may raise UserError

    @property
    def name(self) -> str:
        return "/".join(self.parts)

    @property
    def is_notebook(self) -> bool:
        return ".ipynb" in self.parts[-1].casefold()

    @property
    def is_zip(self) -> bool:
        return self.parts[-1].casefold().endswith(".zip")


def file_entry(path: Path, parts: tuple[str, ...]) -> Entry:
    def read() -> bytes:
        try:
            return path.read_bytes()
        except OSError as error:
            raise UserError(f"{path.name} cannot be read: {error.strerror}.") from None

    return Entry(tuple(map(_normal, parts)), path.stat().st_size, read)


def folder_entries(folder: Path, skipped: Collection[Path], parts: tuple[str, ...] = ()) -> Iterator[Entry]:
    """Links are not followed: one could lead to the answers, or to another student's work."""
    for path in sorted(folder.iterdir()):
        if CLUTTER.fullmatch(path.name) or path.is_symlink() or path in skipped:
            continue
        if path.is_dir():
            yield from folder_entries(path, skipped, (*parts, path.name))
        elif path.is_file():
            yield file_entry(path, (*parts, path.name))


def zip_entries(name: str, source: Path | bytes, most_mb: int) -> list[Entry]:
    try:
        archive = zipfile.ZipFile(
            io.BytesIO(source) if isinstance(source, bytes) else source, metadata_encoding="utf-8"
        )
    except (zipfile.BadZipFile, NotImplementedError):
        raise UserError(f"{name} is not a whole zip file. Download it again.") from None
    except UnicodeDecodeError:
        raise UserError(f"The names in {name} are not UTF-8. Unpack it, and grade the folder.") from None
    members = [member for member in archive.infolist() if not member.filename.endswith(("/", "\\"))]
    if sum(member.file_size for member in members) > most_mb * MEGABYTE or len(members) > MOST_ENTRIES:
        raise UserError(f"{name} unpacks to more than the limit of {most_mb} MB or {MOST_ENTRIES:,} files.")
    entries = []
    for member in members:
        parts = re.split(r"[/\\]", member.filename)
        if ".." in parts or re.match(r"[/\\]|[A-Za-z]:[/\\]", member.filename):
            raise UserError(f"{name} holds {member.filename!r}, which points outside its folder.")
        parts = [_normal(part) for part in parts if part not in ("", ".")]
        if parts and not any(CLUTTER.fullmatch(part) for part in parts):
            entries.append(Entry(tuple(parts), member.file_size, partial(_read_member, archive, member)))
    return sorted(entries, key=lambda entry: entry.parts)


def _read_member(archive: zipfile.ZipFile, member: zipfile.ZipInfo) -> bytes:
    try:
        with archive.open(member) as file:
            return file.read(member.file_size + 1)  # a size that lies fails its checksum here
    except (zipfile.BadZipFile, zlib.error, RuntimeError, EOFError, OSError):
        raise UserError(f"{member.filename} is damaged or encrypted inside its zip.") from None


def _normal(name: str) -> str:
    """macOS spells accents apart from their letters, and a name on disk need not be valid text at all."""
    return unicodedata.normalize("NFC", name.encode(errors="backslashreplace").decode())
