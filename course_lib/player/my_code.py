""" "Run my code": a student's step beside ours, up to the first place where they part."""

import warnings
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

import numpy as np

from course_lib.comparing import brief, same
from course_lib.exercises.calling import call
from course_lib.player.scenes import Scene, Table, Trial

MOST_DIFFERENCES = 6


def beside_mine(
    scenes: Iterable[Scene], mine: Mapping[str, Callable[..., Any]]
) -> Iterator[tuple[Scene, str]]:
    """Each scene with "agrees", "differs" or "", ending at the first that differs."""
    for scene in scenes:
        trial = scene.trial
        if trial is None or trial.name not in mine:
            yield scene, ""
            continue
        with warnings.catch_warnings(action="ignore"):
            result = call(mine[trial.name], trial.args)
        if not result.error and same(result.value, trial.expected, trial.tolerance):
            yield scene, "agrees"
            continue
        parted = replace(scene, question=None, picks=(), table=None)
        if result.error:
            parted = replace(parted, sentence=f"Your function raised {result.error}: {result.detail}")
        elif result.value is None or result.value is ...:
            parted = replace(
                parted, sentence="Your function returns nothing yet. Write it, then run this cell again."
            )
        else:
            parted = _parting(parted, trial, result.value)
        yield parted, "differs"
        return


def _parting(scene: Scene, trial: Trial, value: Any) -> Scene:
    table = Table(["", "value"], [["yours", brief(value)], ["ours", brief(trial.expected)]], [0])
    sentence = "Your function and ours part at this step."
    state = scene.state
    # A student's value may be ragged or hold anything; then the two are simply shown whole.
    with suppress(Exception):
        yours, ours = np.asarray(value, dtype=float), np.asarray(trial.expected, dtype=float)
        if yours.shape != ours.shape:
            sentence += f" Yours has shape {yours.shape} and ours {ours.shape}."
        else:
            if ours.ndim:
                places = np.argwhere(
                    ~np.isclose(yours, ours, rtol=1e-9, atol=trial.tolerance, equal_nan=True)
                )
                rows = [[brief(at), brief(yours[*at]), brief(ours[*at])] for at in places[:MOST_DIFFERENCES]]
                table = Table(["position", "yours", "ours"], rows, [0])
                sentence += f" {len(places)} of {ours.size} values differ."
            if trial.redraw and np.isfinite(yours).all():
                state = trial.redraw(yours)
                sentence += " The picture shows your result."
    return replace(scene, sentence=sentence, table=table, state=state)
