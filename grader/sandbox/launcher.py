"""Starting students' processes: forked from a warm template on Linux, spawned afresh elsewhere."""

import multiprocessing
import os
import socket
import subprocess
import sys
from collections.abc import Sequence
from multiprocessing.reduction import send_handle
from pathlib import Path

from course_lib.errors import UserError
from grader import locations
from grader.sandbox.limits import Limits

CAN_FORK = sys.platform == "linux"
PASSED_ON = (
    "HOME",
    "XDG_CACHE_HOME",
    "LD_LIBRARY_PATH",
    "NUMBA_DISABLE_JIT",
    "OPENBLAS_CORETYPE",
    "OPENBLAS_L2_SIZE",
)
# One thread each: the workers already fill the cores, and thread pools do not survive a fork.
ONE_THREAD = dict.fromkeys(
    ["OMP_NUM_THREADS", "OPENBLAS_NUM_THREADS", "MKL_NUM_THREADS", "NUMBA_NUM_THREADS"], "1"
)


def no_confinement(cause: str) -> UserError:
    return UserError(
        f"Students' code cannot be confined here ({cause}). Grade on Linux 6.2 or later with libseccomp "
        "(WSL 2 or a container will do), or add --no-sandbox for work that you trust."
    )


class Forker:
    def __init__(
        self, imports: Sequence[str], estimators: Sequence[str], confined: bool, private: Sequence[str]
    ) -> None:
        self._control, theirs = multiprocessing.Pipe()
        environment = {name: os.environ[name] for name in PASSED_ON if name in os.environ} | ONE_THREAD
        environment |= {"PATH": os.defpath, "PYTHONPATH": str(locations.PACKAGE.parent), "PYTHONUTF8": "1"}
        environment |= {"MPLBACKEND": "Agg", "JOBLIB_MULTIPROCESSING": "0", "PYTHONHASHSEED": "0"}
        self._template = subprocess.Popen(
            [sys.executable, "-P", "-m", "grader.sandbox.template", str(theirs.fileno())],
            env=environment,
            pass_fds=[theirs.fileno()],
            stdin=subprocess.DEVNULL,
            stdout=subprocess.DEVNULL,
        )
        theirs.close()
        self._control.send((imports, estimators, confined, private))
        self._warm = False

    def launch(self, channel: socket.socket, scratch: Path, limits: Limits) -> int:
        if not self._warm and (cause := self._control.recv()):
            raise no_confinement(cause)
        self._warm = True
        self._control.send((scratch, limits))
        send_handle(self._control, channel.fileno(), self._template.pid)
        return self._control.recv()

    def close(self) -> None:
        self._control.close()
        self._template.terminate()
        self._template.wait()


class Spawner:
    def launch(self, channel: socket.socket, scratch: Path, limits: Limits) -> int:
        from grader.sandbox.student import serve_unconfined

        process = multiprocessing.get_context("spawn").Process(
            target=serve_unconfined, args=(channel, scratch)
        )
        process.start()
        return process.pid or 0

    def close(self) -> None:
        multiprocessing.active_children()  # reaps the ones that have ended


def launcher(
    imports: Sequence[str], estimators: Sequence[str], confined: bool, private: Sequence[str]
) -> Forker | Spawner:
    if CAN_FORK:
        return Forker(imports, estimators, confined, private)
    if confined:
        raise no_confinement("this is not Linux")
    return Spawner()
