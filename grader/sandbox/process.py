"""The judge's handle on one student's process, with the clock that ends it."""

import socket
import tempfile
import time
from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

import psutil

from course_lib.exercises.calling import AnswerError
from grader.sandbox import wire
from grader.sandbox.launcher import Forker, Spawner, no_confinement
from grader.sandbox.limits import MEGABYTE, Limits

POLL = 0.05
WAITING_FOR_THE_MACHINE = (psutil.STATUS_RUNNING, psutil.STATUS_DISK_SLEEP)
MOST_SCRATCH_FILES = 10_000


class Stopped(AnswerError):
    """The process is gone. The message says why, in words for the student."""


class StudentProcess:
    def __init__(self, launcher: Forker | Spawner, limits: Limits, files: Mapping[str, bytes]) -> None:
        self._limits = limits
        self._scratch = tempfile.TemporaryDirectory(prefix="stepwise-", ignore_cleanup_errors=True)
        for name, content in files.items():
            path = Path(self._scratch.name, name)
            path.parent.mkdir(parents=True, exist_ok=True)
            path.write_bytes(content)
        self._channel, theirs = socket.socketpair()
        self._asleep, self._cpu, self._deadline, self.stopped = 0.0, 0.0, float("inf"), ""
        with theirs:
            pid = launcher.launch(theirs, Path(self._scratch.name), limits)
        self._process = psutil.Process(pid)
        self._channel.settimeout(POLL)
        try:
            self._receive()
        except Stopped:
            raise no_confinement("a confined process could not start") from None

    @property
    def spent(self) -> float:
        """Seconds of processor time and of sleep. Time spent queueing for a core is not the student's."""
        if not self.stopped:
            with suppress(psutil.Error):
                self._cpu = sum(self._process.cpu_times()[:2])
        return self._cpu + self._asleep

    def start_clock(self) -> None:
        self._deadline = self.spent + self._limits.seconds_per_cell

    def ask(self, *request: Any) -> Any:
        if self.stopped:
            raise Stopped(self.stopped)
        unsent = memoryview(wire.pack(request))
        while unsent:
            unsent = unsent[self._patiently(self._channel.send, unsent) :]
        reply = self._receive()
        if isinstance(reply, str):
            raise AnswerError("The result is not plain data, such as numbers, text, lists or arrays.")
        return reply

    def _receive(self) -> Any:
        size = int.from_bytes(self._read(wire.HEADER))
        if size > wire.LONGEST_MESSAGE:
            raise self.stop("The result is far too large.")
        body = self._read(size)
        try:
            return wire.unpack(body)
        except Exception:  # the bytes are the student's, and may be anything
            raise self.stop("The result could not be read as plain data.") from None

    def _read(self, size: int) -> bytearray:
        received = bytearray()
        while len(received) < size:
            received += self._patiently(self._channel.recv, size - len(received))
        return received

    def _patiently(self, transfer: Any, argument: Any) -> Any:
        while True:
            began = time.monotonic()
            try:
                moved = transfer(argument)
                if not moved:
                    break
                if transfer == self._channel.recv and len(moved) < argument:
                    self._watch(time.monotonic() - began)  # or a trickle of bytes would hold off the clock
                return moved
            except TimeoutError:
                self._watch(POLL)
            except OSError:
                break
        raise self.stop("The code ended Python itself, as exit() or a crash does.")

    def _watch(self, waited: float) -> None:
        with suppress(psutil.Error):
            if self._process.status() not in WAITING_FOR_THE_MACHINE:
                self._asleep += min(waited, POLL)
        if self.spent > self._deadline:
            seconds = self._limits.seconds_per_cell
            raise self.stop(f"The code was stopped after {seconds:g} seconds. Is there an endless loop?")
        if self._scratch_is_overfull():
            raise self.stop("The code wrote too many files, or too much to them.")

    def _scratch_is_overfull(self) -> bool:
        room = 4 * self._limits.file_mb * MEGABYTE
        with suppress(OSError, RecursionError):
            for count, path in enumerate(Path(self._scratch.name).rglob("*")):
                room -= path.stat().st_size
                if room < 0 or count > MOST_SCRATCH_FILES:
                    return True
        return False

    def stop(self, reason: str) -> Stopped:
        if not self.stopped:
            self._cpu, self.stopped = self.spent - self._asleep, reason
            with suppress(psutil.Error):
                self._process.kill()
            self._channel.close()
            with suppress(RecursionError):
                self._scratch.cleanup()
        return Stopped(self.stopped)
