"""Calling a student's function while watching for library calls that the exercise bars."""

import builtins
import sys
from collections.abc import Callable, Iterator, Sequence
from copy import deepcopy
from dataclasses import dataclass
from functools import singledispatch
from types import FrameType
from typing import Any


@dataclass(frozen=True)
class Call:
    value: Any = None
    error: str = ""  # the name of a built-in exception, which is safe to show for a hidden input
    detail: str = ""  # the exception's own words, which may quote the input
    barred: str = ""  # the first barred call that was made


class AnswerError(Exception):
    """An answer could not be judged at all. The message is ours, and safe to show."""


def builtin_name(error: BaseException) -> str:
    return next(kind.__name__ for kind in type(error).__mro__ if getattr(builtins, kind.__name__, 0) is kind)


@singledispatch
def call(function: Callable[..., Any], args: Sequence[Any], barred: Sequence[str] = ()) -> Call:
    """Call with copies of the arguments. The grader registers its own way to reach another process.

    `barred` holds packages ("sklearn"), barred however they are reached, and single functions
    ("numpy.var"), barred unless their own package makes the call.
    """
    used: list[str] = []
    rules = [name.partition(".")[::2] for name in barred]

    def watch(frame: FrameType, event: str, _: Any) -> None:
        if event != "call" or used or frame.f_code.co_name == "<module>":
            return
        package, name = _package(frame), frame.f_code.co_name.lstrip("_")
        for barred_package, barred_name in rules:
            if package == barred_package and (
                not barred_name or name == barred_name and _package(frame.f_back) != package
            ):
                used.append(f"{package}.{barred_name}" if barred_name else package)

    arguments, usual = deepcopy(args), sys.getprofile()
    try:
        if barred:
            sys.setprofile(watch)
        value = function(*arguments)
        value = list(value) if isinstance(value, Iterator) else value
    except (Exception, SystemExit) as error:
        sys.setprofile(usual)
        return Call(error=builtin_name(error), detail=str(error)[:300])
    finally:
        sys.setprofile(usual)
    return Call(value, barred=used[0] if used else "")


def _package(frame: FrameType | None) -> str:
    return str(frame.f_globals.get("__name__") if frame else "").partition(".")[0]
