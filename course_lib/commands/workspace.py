"""The student's own folder of lessons. Nothing in it is ever overwritten."""

import hashlib
from itertools import count
from pathlib import Path

from course_lib.catalogue import NOTEBOOKS
from course_lib.files import write_atomically


def deliver(folder: Path) -> list[str]:
    """Copy in new lessons, and put updated ones beside the student's copy. Returns what to tell them."""
    news = []
    for lesson in sorted(
        path for path in NOTEBOOKS.rglob("[!.]*") if path.is_file() and ".ipynb_checkpoints" not in path.parts
    ):
        content, target = lesson.read_bytes(), folder / lesson.relative_to(NOTEBOOKS)
        receipt = folder / ".delivered" / f"{lesson.stem}-{hashlib.sha256(content).hexdigest()[:16]}"
        if not target.exists():
            write_atomically(target, content)
        elif not receipt.exists() and target.read_bytes() != content:
            names = (target.with_stem(f"{lesson.stem}_update{number}") for number in count(1))
            beside = next(name for name in names if not name.exists())
            write_atomically(beside, content)
            news.append(f"{lesson.stem} has changed. Your copy is untouched; the new one is {beside.name}.")
        write_atomically(receipt, b"")
    return news
