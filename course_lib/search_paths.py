"""Search paths for the programs that this process starts."""

import os
import sysconfig
from pathlib import Path


def put_first(variable: str, folder: Path) -> None:
    rest = [
        entry for entry in os.environ.get(variable, "").split(os.pathsep) if entry not in ("", str(folder))
    ]
    os.environ[variable] = os.pathsep.join([str(folder), *rest])


def use_our_commands() -> None:
    """Find this Python's commands even if its environment was never activated."""
    put_first("PATH", Path(sysconfig.get_path("scripts")))
