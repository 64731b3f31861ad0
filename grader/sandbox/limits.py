"""The limits on a submission. A class folder's class.toml can change each one."""

from dataclasses import dataclass

MEGABYTE = 2**20


@dataclass(frozen=True)
class Limits:
    # Seconds of processor time or sleep. Waiting for a busy machine does not count.
    seconds_per_cell: float = 30
    seconds_per_notebook: float = 600
    memory_mb: int = 2048
    file_mb: int = 100  # any one file that the student's code writes
    notebook_mb: int = 50
    zip_mb: int = 8192  # once unpacked
