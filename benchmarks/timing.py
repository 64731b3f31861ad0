"""Fair timing: warm, interleaved, and with both sides' bytecode compiled."""

import compileall
import os
import sys
import sysconfig
import time
from collections.abc import Callable
from pathlib import Path
from typing import Any

SLOWING = ("OPENBLAS_CORETYPE", "OPENBLAS_L2_SIZE")


def prepare_machine() -> None:
    if set(SLOWING) & set(os.environ):
        os.execve(
            sys.executable,
            sys.orig_argv,
            {name: value for name, value in os.environ.items() if name not in SLOWING},
        )
    root = Path(__file__).resolve().parents[1]
    for folder in (root / "course_lib", root / "grader", sysconfig.get_path("purelib")):
        compileall.compile_dir(folder, quiet=2)


def once(work: Callable[[], Any]) -> float:
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def best_of(*sides: Callable[[], Any], budget: float = 0.3) -> list[float]:
    """Each side's shortest time. Quick work is repeated for `budget` seconds, and slow work runs once."""
    best = []
    for work in sides:
        times = [once(work)]
        while sum(times[1:]) < budget and times[0] < 5 * budget:
            times.append(once(work))
        best.append(min(times))
        time.sleep(
            0.05 if sum(times) > 0.02 else 0
        )  # lets one side's spinning threads go idle before the next
    return best


def duration(seconds: float) -> str:
    return f"{seconds * 1000:.3g} ms" if seconds < 0.9995 else f"{seconds:.3g} s"


def row(*cells: Any) -> None:
    print("| " + " | ".join(map(str, cells)) + " |", flush=True)


def heading(title: str, *columns: str) -> None:
    print(f"\n{title}\n")
    row(*columns)
    row(*["---"] * len(columns))
