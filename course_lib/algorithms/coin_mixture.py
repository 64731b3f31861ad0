"""EM for coins: each set of tosses came from one of several coins, and nobody wrote down which."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np

from course_lib.algorithms import inputs
from course_lib.algorithms.base import Step, Stepwise, generator
from course_lib.arrays import Array
from course_lib.kernels.jit import kernel
from course_lib.kernels.shares import to_shares


@dataclass(frozen=True, eq=False)
class CoinStep(Step):
    """Phases: "start", then "E" and "M" in turn, then "done"."""

    biases: Array  # each coin's chance of heads
    weights: Array  # each coin's chance of being picked
    responsibilities: Array | None = None  # a row per set, a column per coin
    expected: Array | None = None  # a row per coin: the heads and tails credited to it
    log_likelihood: float | None = None  # of the tosses in their order, at the latest E-step
    iteration: int = 0


@kernel
def coin_responsibilities(tosses: Array, biases: Array, weights: Array) -> tuple[Array, float]:
    """P(coin | set) by Bayes' rule, and the log-likelihood of all the sets."""
    shares, log_likelihood = np.zeros((len(tosses), len(biases))), 0.0
    for j in range(len(biases)):
        prior, heads, tails = (
            np.log(weights[j] + 1e-300),
            np.log(biases[j] + 1e-300),
            np.log(1 - biases[j] + 1e-300),
        )
        for i in range(len(tosses)):
            shares[i, j] = prior + tosses[i, 0] * heads + tosses[i, 1] * tails
    for own in shares:
        top, total = to_shares(own)
        log_likelihood += top + np.log(total)
    return shares, log_likelihood


class CoinMixture(Stepwise):
    """X has a row per set of tosses, and two columns: its heads and its tails.

    Parameters
    ----------
    biases_init : the first guess at each coin's chance of heads. None draws them at random.
    learn_weights : also estimate how often each coin is picked. Otherwise all are equally likely.
    tol : stop when no estimate moves by more than this.

    Attributes
    ----------
    biases_, weights_, log_likelihood_, n_iter_
    """

    def __init__(
        self,
        n_coins: int = 2,
        *,
        biases_init: Any = None,
        learn_weights: bool = False,
        max_iter: int = 100,
        tol: float = 1e-6,
        random_state: Any = None,
    ) -> None:
        self.n_coins = n_coins
        self.biases_init = biases_init
        self.learn_weights = learn_weights
        self.max_iter = max_iter
        self.tol = tol
        self.random_state = random_state

    def _run(self, X: Any, y: Any, **options: Any) -> Iterator[CoinStep]:
        tosses = self._tosses(X, fitting=True)
        biases, weights = self._first_guess(), np.full(self.n_coins, 1 / self.n_coins)
        yield CoinStep("start", biases, weights)
        for iteration in range(1, self.max_iter + 1):
            shares, log_likelihood = coin_responsibilities(tosses, biases, weights)
            expected = shares.T @ tosses
            yield CoinStep("E", biases, weights, shares, expected, log_likelihood, iteration)

            before, credited = np.append(biases, weights), expected.sum(axis=1)
            biases = np.divide(expected[:, 0], credited, out=biases.copy(), where=credited > 0)
            weights = shares.mean(axis=0) if self.learn_weights else weights
            yield CoinStep("M", biases, weights, shares, expected, log_likelihood, iteration)
            if np.abs(np.append(biases, weights) - before).max() <= self.tol:
                break
        shares, self.log_likelihood_ = coin_responsibilities(tosses, biases, weights)
        self.biases_, self.weights_, self.n_iter_ = biases, weights, iteration
        yield CoinStep("done", biases, weights, shares, shares.T @ tosses, self.log_likelihood_, iteration)

    def _first_guess(self) -> Array:
        inputs.require_whole(self, n_coins=1, max_iter=1)
        if self.biases_init is None:
            return generator(self.random_state).uniform(0.2, 0.8, self.n_coins)
        biases = inputs.start_array("biases_init", self.biases_init, (self.n_coins,))
        if biases.min() < 0 or biases.max() > 1:
            raise ValueError("biases_init must lie between 0 and 1.")
        return biases

    def _tosses(self, X: Any, fitting: bool) -> Array:
        tosses = inputs.numbers(self, X, fitting=fitting)
        if tosses.shape[1] != 2 or tosses.min() < 0:
            raise ValueError("CoinMixture needs two columns of counts, heads and tails, with none negative.")
        return tosses

    def predict_proba(self, X: Any) -> Array:
        return coin_responsibilities(self._tosses(X, fitting=False), self.biases_, self.weights_)[0]

    def predict(self, X: Any) -> Array:
        return self.predict_proba(X).argmax(axis=1)

    def score(self, X: Any, y: Any = None) -> float:
        """The log-likelihood per set."""
        return coin_responsibilities(self._tosses(X, fitting=False), self.biases_, self.weights_)[1] / len(X)
