"""Simulated penguins for the capstone, so that its marked rows are in no file that could be looked up."""

from collections.abc import Callable
from functools import cache
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from course_lib.arrays import Array
from course_lib.datasets import load_table

DECIMALS = {"bill_length_mm": 1, "bill_depth_mm": 1, "flipper_length_mm": 0, "body_mass_g": 0}
MEASUREMENTS = list(DECIMALS)
GAP_RATE, UNSEXED_RATE = 0.02, 0.03


class Colony(NamedTuple):
    train: pd.DataFrame  # with a "sex" column, a few cells of which are empty
    new: pd.DataFrame  # the same columns without "sex"
    truth: Array  # the sex of each new bird


def new_colony(seed: Any = None, n_train: int = 600, n_new: int = 2000) -> Colony:
    """Birds drawn from a Gaussian for each species and sex, fitted to the real table.

    The whole colony is larger or smaller than the real one, by about the difference between the sexes.
    So the real birds are a poor guide to it, and a model has to learn from `train`.

    >>> [len(part) for part in new_colony(0)]
    [600, 2000, 2000]
    """
    rng, real = np.random.default_rng(seed), _real_birds()
    birds = real.iloc[rng.integers(len(real), size=n_train + n_new)].reset_index(drop=True)
    sizes = np.empty((len(birds), len(MEASUREMENTS)))
    for group, rows in birds.groupby(["species", "sex"]).indices.items():
        mean, covariance = _gaussians()[group]
        sizes[rows] = rng.multivariate_normal(mean, covariance, len(rows), method="cholesky")

    by_sex = real.groupby("sex")[MEASUREMENTS].mean()
    male_lead = (by_sex.loc["male"] - by_sex.loc["female"]).to_numpy()
    sizes += rng.choice([-1, 1]) * rng.uniform(0.8, 1.3, len(MEASUREMENTS)) * male_lead
    sizes[rng.random(sizes.shape) < GAP_RATE] = np.nan
    birds[MEASUREMENTS] = sizes
    birds = birds.round(DECIMALS)

    train, new = birds[:n_train], birds[n_train:].reset_index(drop=True)
    train = train.assign(sex=train["sex"].mask(rng.random(n_train) < UNSEXED_RATE))
    return Colony(train, new.drop(columns="sex"), new["sex"].to_numpy(dtype=str))


def accuracy(predictions: Any, truth: Array) -> float | None:
    """The share that is right, or None unless there is one "female" or "male" for each bird."""
    said = np.array([str(label) for label in np.asarray(predictions, dtype=object).ravel()])
    if len(said) != len(truth) or not np.isin(said, ["female", "male"]).all():
        return None
    return float(np.mean(said == truth))


def rehearse(predict_sex: Callable[[pd.DataFrame, pd.DataFrame], Any], colonies: int = 3) -> None:
    """Print a function's accuracy on some practice colonies."""
    for seed in range(colonies):
        train, new, truth = new_colony(seed)
        score = accuracy(predict_sex(train, new), truth)
        if score is None:
            print('Nothing to score yet: return "female" or "male" for each row of `new`.')
            return
        print(f"practice colony {seed}: accuracy {score:.3f}")


@cache
def _real_birds() -> pd.DataFrame:
    return load_table("penguins").dropna()


@cache
def _gaussians() -> dict[Any, tuple[Array, Array]]:
    groups = _real_birds().groupby(["species", "sex"])[MEASUREMENTS]
    return {group: (birds.mean().to_numpy(), birds.cov().to_numpy()) for group, birds in groups}
