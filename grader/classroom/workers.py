"""Marking side by side: in this machine's processes, or on a Dask cluster. A job carries all that it needs."""

import hashlib
import multiprocessing
import os
import threading
from collections.abc import Iterator, Mapping, Sequence
from concurrent.futures import Executor, ProcessPoolExecutor, ThreadPoolExecutor
from contextlib import contextmanager
from functools import cache

import psutil
from threadpoolctl import threadpool_limits

from course_lib import catalogue
from course_lib.errors import UserError
from grader import locations
from grader.engine.assignment import Assignment
from grader.engine.marker import Marker
from grader.engine.results import Marking, Terms
from grader.sandbox.launcher import ONE_THREAD

FAILED = "the grader itself failed on this notebook"

_markers: dict[str, Marker] = {}
_one_at_a_time = threading.Lock()  # tests redirect this process's output and set its environment


@cache
def code_version() -> str:
    """A digest of the grader, the library and its data, any of which can change a mark."""
    files = [
        *locations.PACKAGE.glob("[es]*/*.py"),
        *catalogue.PACKAGE.rglob("*.py"),
        *catalogue.DATA.rglob("*.csv"),
    ]
    return hashlib.sha256(
        b"".join(sorted(hashlib.sha256(path.read_bytes()).digest() for path in files))
    ).hexdigest()


def mark(
    version: str,
    setup: str,
    assignment: Assignment,
    terms: Terms,
    files: Sequence[tuple[str, bytes]],
    attempts: Mapping[str, str],
) -> Marking:
    """Runs in a worker, which keeps its Marker warm for as long as `setup` stays the same."""
    if version != code_version():
        raise UserError("A worker has another version of the course. Install the same one on every worker.")
    with _one_at_a_time:
        if setup not in _markers:
            close_marker()
            _markers[setup] = Marker(assignment, terms)
        _markers[setup].terms = terms
        try:
            return _markers[setup].mark(files, attempts)
        except UserError:
            close_marker()
            raise
        except Exception as error:  # one odd notebook must not stop the class
            close_marker()
            return Marking(files[-1][0], concerns=[f"{FAILED} ({type(error).__name__}: {error})"])


def close_marker() -> None:
    while _markers:
        _markers.popitem()[1].close()


def cores() -> int:
    process = psutil.Process()
    return len(process.cpu_affinity()) if hasattr(process, "cpu_affinity") else os.cpu_count() or 1


@contextmanager
def pool(workers: int, scheduler: str | None) -> Iterator[tuple[Executor, int]]:
    """An executor, and how many jobs it can run at once."""
    if scheduler:
        with _cluster(scheduler) as cluster:
            yield cluster
        return
    executor: Executor = ThreadPoolExecutor(1)
    if workers > 1:
        executor = ProcessPoolExecutor(workers, multiprocessing.get_context("spawn"), _start_worker)
    try:
        yield executor, workers
    finally:
        executor.shutdown(cancel_futures=True)
        close_marker()


def _start_worker() -> None:
    """Workers fill the cores between them, and must not outlive a grader that is killed."""
    os.environ.update(ONE_THREAD)
    threadpool_limits(1)

    def watch() -> None:
        multiprocessing.parent_process().join()  # type: ignore[union-attr]
        os._exit(1)

    threading.Thread(target=watch, daemon=True).start()


@contextmanager
def _cluster(address: str) -> Iterator[tuple[Executor, int]]:
    try:
        from distributed import Client
    except ImportError:
        raise UserError("--scheduler needs Dask. Install it with: pip install distributed") from None
    try:
        client = Client(address, timeout=10, set_as_default=False)
    except (OSError, ValueError):
        raise UserError(f"No Dask scheduler answers at {address}.") from None
    with client:
        if not (workers := len(client.nthreads())):
            raise UserError(
                f"The scheduler at {address} has no workers. Start some with: dask worker {address}"
            )
        yield client.get_executor(pure=False), workers
