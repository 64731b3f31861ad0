"""The `kernel` decorator: numba compilation with one cache for the whole library."""

import hashlib
import sys
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Any, TypeVar

import numba
import platformdirs

Function = TypeVar("Function", bound=Callable[..., Any])


def _cache_folder() -> Path:
    # numba notices edits to a function's own file only, which would leave callers in other files stale.
    package = Path(__file__).resolve().parent.parent
    sources = sorted([*package.glob("kernels/*.py"), *package.glob("algorithms/*.py")])
    stamps = [(str(path), path.stat().st_mtime_ns, path.stat().st_size) for path in sources]
    key = hashlib.sha256(repr((stamps, numba.__version__, sys.version)).encode()).hexdigest()[:16]
    return platformdirs.user_cache_path("stepwise-ml") / key


CACHE = _cache_folder()
USUAL_OPTIONS: dict[str, Any] = {
    "cache": True,
    "nogil": True,
    "error_model": "numpy",
    "no_cfunc_wrapper": True,
    "_nrt": True,
}


def kernel(function: Function, **options: Any) -> Function:
    """Compile on first call, keep the machine code on disk and release the GIL."""
    usual = numba.config.CACHE_DIR  # type: ignore[attr-defined]
    numba.config.CACHE_DIR = str(CACHE)  # type: ignore[attr-defined]
    try:
        return numba.njit(**(USUAL_OPTIONS | options))(function)  # type: ignore[return-value]
    finally:
        numba.config.CACHE_DIR = usual  # type: ignore[attr-defined]


# For loops that add up many numbers: free to reorder the sum, so it vectorises. NaN keeps its meaning.
summing_kernel = partial(kernel, fastmath={"reassoc", "contract", "nsz"})
# For a few lines inside a hot loop, where a call would cost more than the work. Only kernels may call one.
inline_kernel = partial(kernel, forceinline=True, no_cpython_wrapper=True, _nrt=False)
# For a kernel that makes no arrays. Not counting references to its slices speeds up both compiling and running.
lean_kernel = partial(kernel, _nrt=False)
lean_summing_kernel = partial(summing_kernel, _nrt=False)
