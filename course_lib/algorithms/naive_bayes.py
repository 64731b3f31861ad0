"""Naive Bayes: treat the features as independent within each class, so their evidence adds up in logs."""

from collections.abc import Iterator
from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy.special import logsumexp
from sklearn.base import ClassifierMixin

from course_lib.algorithms import columns, inputs
from course_lib.algorithms.base import Step, Stepwise, softmax
from course_lib.arrays import Array
from course_lib.kernels.categories import add_evidence, count_by_class
from course_lib.kernels.gaussians import class_moments, gaussians, log_joint
from course_lib.kernels.threads import over_rows


@dataclass(frozen=True, eq=False)
class BayesStep(Step):
    """Phases: "learn". With `steps(X, y, query=row)` also "prior", "evidence" per feature, and "decide"."""

    log_scores: Array  # per class: ln(prior × the likelihoods so far)
    feature: int | None = None
    likelihoods: Array | None = None  # per class, of the query's value; all 1 if it is missing or unseen

    @property
    def posterior(self) -> Array:
        """Equal shares if every class has been ruled out."""
        return softmax(np.maximum(self.log_scores, -1e300))


class NaiveBayes(ClassifierMixin, Stepwise):
    class_prior_: Array

    def _learn(self, X: Any, y: Any) -> None:
        raise NotImplementedError

    def _log_likelihoods(self, query: Any) -> Array:
        """For one row: ln P(value | class), with a row per feature."""
        raise NotImplementedError

    def predict_joint_log_proba(self, X: Any) -> Array:
        """ln(prior × likelihood) for each row and class."""
        raise NotImplementedError

    def _run(self, X: Any, y: Any, query: Any = None, **options: Any) -> Iterator[BayesStep]:
        self._learn(X, y)
        yield BayesStep("learn", self.class_log_prior_)
        if query is not None:
            yield from self.weigh(query)

    def weigh(self, query: Any) -> Iterator[BayesStep]:
        """Classify one row, a feature at a time."""
        scores = self.class_log_prior_
        yield BayesStep("prior", scores)
        for feature, evidence in enumerate(self._log_likelihoods(inputs.one_row(self, query))):
            scores = scores + evidence
            yield BayesStep("evidence", scores, feature, np.exp(evidence))
        yield BayesStep("decide", scores)

    @property
    def class_log_prior_(self) -> Array:
        return _log(self.class_prior_)

    def predict(self, X: Any) -> Array:
        best = self.predict_joint_log_proba(X).argmax(axis=1)
        return self.classes_[best]

    def predict_proba(self, X: Any) -> Array:
        return softmax(np.maximum(self.predict_joint_log_proba(X), -1e300))

    def predict_log_proba(self, X: Any) -> Array:
        scores = self.predict_joint_log_proba(X)
        return scores - logsumexp(scores, axis=1, keepdims=True)


class CategoricalNB(NaiveBayes):
    """Naive Bayes on categories, text or numbers alike. A missing or unseen value gives no evidence.

    P(value | class) = (count + alpha) / (class count + alpha × the number of values seen).
    With `alpha=0`, one zero count rules a class out.

    Attributes
    ----------
    categories_, class_count_, class_prior_
    category_count_, feature_log_prob_ : per feature, a table with a row per class.
    """

    def __init__(self, *, alpha: float = 1.0, class_prior: Any = None) -> None:
        self.alpha = alpha
        self.class_prior = class_prior

    def _learn(self, X: Any, y: Any) -> None:
        inputs.require_between(self, "alpha", 0)
        codes = columns.categorical(self, X, fitting=True)
        labels = inputs.class_codes(self, y, len(codes))
        sizes, k = [len(known) for known in self.categories_], len(self.classes_)
        parts = over_rows(
            lambda rows: count_by_class(codes[rows], labels[rows], max(sizes), k), len(codes), 2 * len(sizes)
        )
        counts = np.sum(parts, axis=0)

        totals = counts.sum(axis=2, keepdims=True) + self.alpha * np.array(sizes)[:, np.newaxis]
        self._evidence = _log((counts + self.alpha) / np.maximum(totals, 1e-300))
        self.class_count_ = np.bincount(labels).astype(float)
        self.class_prior_ = _prior("class_prior", self.class_prior, self.class_count_)
        self.category_count_ = [counts[:, f, :size] for f, size in enumerate(sizes)]
        self.feature_log_prob_ = [self._evidence[:, f, :size] for f, size in enumerate(sizes)]

    def _log_likelihoods(self, query: Any) -> Array:
        (codes,) = columns.categorical(self, query, fitting=False)
        return np.where(codes >= 0, self._evidence[:, np.arange(len(codes)), np.maximum(codes, 0)], 0).T

    def predict_joint_log_proba(self, X: Any) -> Array:
        inputs.require_fitted(self)
        codes = columns.categorical(self, X, fitting=False)
        scores = np.tile(self.class_log_prior_, (len(codes), 1))
        over_rows(
            lambda rows: add_evidence(codes[rows], self._evidence, scores[rows]),
            len(codes),
            self._evidence[..., 0].size,
        )
        return scores

    def __sklearn_tags__(self) -> Any:
        tags = super().__sklearn_tags__()
        tags.input_tags.allow_nan = tags.input_tags.categorical = True
        return tags


class GaussianNB(NaiveBayes):
    """Naive Bayes on numbers, with a bell curve for each feature in each class.

    `var_smoothing` × the largest feature variance is added to every variance, so that none is 0.

    Attributes
    ----------
    theta_, var_ : means and variances, with a row per class.
    class_count_, class_prior_
    """

    def __init__(self, *, priors: Any = None, var_smoothing: float = 1e-9) -> None:
        self.priors = priors
        self.var_smoothing = var_smoothing

    def _learn(self, X: Any, y: Any) -> None:
        inputs.require_between(self, "var_smoothing", 0)
        X = inputs.numbers(self, X, fitting=True)
        labels = inputs.class_codes(self, y, len(X))
        self.class_count_, self.theta_, variances = class_moments(X, labels, len(self.classes_))

        shares = self.class_count_ / len(X)
        overall_variance = shares @ (variances + (self.theta_ - shares @ self.theta_) ** 2)
        self.epsilon_ = self.var_smoothing * (overall_variance.max() or 1)
        self.var_ = variances + self.epsilon_
        self.class_prior_ = _prior("priors", self.priors, self.class_count_)
        if not self.var_.all():
            raise ValueError(
                "A feature is constant within a class, so its variance is 0. Raise var_smoothing."
            )

    def _log_likelihoods(self, query: Any) -> Array:
        (x,) = inputs.numbers(self, query, fitting=False, allow_nan=True)
        return np.nan_to_num(-((x - self.theta_) ** 2 / self.var_ + np.log(2 * np.pi * self.var_)).T / 2)

    def predict_joint_log_proba(self, X: Any) -> Array:
        X = inputs.numbers(self, X, fitting=False)
        bells = gaussians(np.ones(len(self.classes_)), self.theta_, self.var_)
        return log_joint(X, bells._replace(log_heights=bells.log_heights + self.class_log_prior_)).T


def _prior(name: str, given: Any, class_sizes: Array) -> Array:
    return class_sizes / class_sizes.sum() if given is None else inputs.shares(name, given, len(class_sizes))


def _log(p: Array) -> Array:
    return np.log(p, out=np.full(p.shape, -np.inf), where=p > 0)
