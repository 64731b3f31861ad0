"""ID3: split on the attribute with the largest information gain, then do the same in every branch."""

from collections.abc import Iterator, Sequence
from functools import partial
from typing import Any, NamedTuple

import numpy as np

from course_lib.algorithms import columns, inputs
from course_lib.algorithms.tree import Tree
from course_lib.algorithms.tree_builder import TreeBuilder
from course_lib.algorithms.tree_model import TreeClassifier, TreeStep
from course_lib.arrays import Array
from course_lib.kernels.multiway import first_best, score_categories, share_out


class Branch(NamedTuple):
    """A node that is waiting for its turn."""

    node: int
    rows: Array
    weights: Array
    counts: Array
    unused: Array  # per attribute, its number of values; 0 once this path has asked about it
    depth: int


class Scores(NamedTuple):
    gains: Array
    split_information: Array
    thresholds: Array | None = None


class ID3Classifier(TreeClassifier):
    """A tree with a branch for each value of an attribute. Every column is read as categories.

    Parameters
    ----------
    criterion : "gain", or "gain_ratio".
    max_depth : the most questions on one path; None for no limit.
    first_splits : attributes to force on the first splits, in the order that the tree grows.

    >>> ID3Classifier().fit([["sun"], ["rain"]], ["out", "in"]).rules()
    [IF x0 = sun THEN out, IF x0 = rain THEN in]
    """

    def __init__(
        self, criterion: str = "gain", *, max_depth: int | None = None, first_splits: Sequence[Any] = ()
    ) -> None:
        self.criterion = criterion
        self.max_depth = max_depth
        self.first_splits = first_splits

    def _grow(self, X: Array, labels: Array, tree: TreeBuilder, root: Branch) -> Iterator[TreeStep]:
        forced = [self._position(name) for name in self.first_splits]
        waiting = [root]
        while waiting:
            branch = waiting.pop()
            if reason := self._reason_to_stop(branch):
                yield self._step("leaf", tree, branch, reason)
                continue

            scores = self._score(X, labels, branch)
            best, reason = (forced.pop(0), "forced") if forced else (self._choose(scores), "")
            if best < 0:
                yield self._step("leaf", tree, branch, "no attribute is worth a split", None, *scores)
                continue
            waiting += reversed(self._split(X, labels, tree, branch, best, scores))
            yield self._step("split", tree, branch, reason, best, *scores)

    def _reason_to_stop(self, branch: Branch) -> str:
        if len(branch.rows) == 0:
            return "no rows are left"
        if np.count_nonzero(branch.counts) == 1:
            return "all rows have one class"
        if not np.count_nonzero(branch.unused):
            return "no attributes are left"
        return "the depth limit is reached" if branch.depth == self.max_depth else ""

    def _score(self, X: Array, labels: Array, branch: Branch) -> Scores:
        return Scores(
            *score_categories(X, branch.unused, branch.rows, branch.weights, labels, len(self.classes_), 0.0)
        )

    def _choose(self, scores: Scores) -> int:
        if self.criterion == "gain":
            return first_best(scores.gains)
        return first_best(scores.gains / np.maximum(scores.split_information, 1e-9))

    def _split(
        self, X: Array, labels: Array, tree: TreeBuilder, branch: Branch, f: int, scores: Scores
    ) -> list[Branch]:
        if np.isnan(scores.gains[f]):
            raise ValueError(
                f"first_splits asks for {inputs.feature_names(self)[f]} where it cannot split the rows."
            )
        threshold = np.nan if scores.thresholds is None else scores.thresholds[f]
        unused = branch.unused.copy()
        if self.categories_[f] is not None:
            unused[f] = 0
        n_branches = int(branch.unused[f])
        rows, weights, starts, counts = share_out(
            X, f, threshold, n_branches, branch.rows, branch.weights, labels, len(self.classes_)
        )
        first, ends = tree.split(branch.node, f, threshold, counts), starts.tolist()
        return [
            Branch(first + b, rows[start:end], weights[start:end], counts[b], unused, branch.depth + 1)
            for b, (start, end) in enumerate(zip(ends, ends[1:]))
        ]

    def _run(self, X: Any, y: Any, **options: Any) -> Iterator[TreeStep]:
        X = self._encode(X, fitting=True)
        labels = inputs.class_codes(self, y, len(X))
        inputs.require_choice(self, "criterion", ["gain", "gain_ratio"])
        if self.max_depth is not None:
            inputs.require_whole(self, max_depth=1)
        counts = np.bincount(labels).astype(float)
        branches = np.array([2 if known is None else len(known) for known in self.categories_])
        builder = TreeBuilder(counts)
        yield from self._grow(
            X, labels, builder, Branch(0, np.arange(len(X)), np.ones(len(X)), counts, branches, 0)
        )
        tree = self.tree_ = yield from self._prune(self._tree(builder.arrays()))
        yield TreeStep("done", lambda: tree)

    def _prune(self, tree: Tree) -> Any:
        """ID3 keeps all that it grows."""
        yield from ()
        return tree

    def _encode(self, X: Any, fitting: bool) -> Array:
        codes = columns.categorical(self, X, fitting=fitting)
        table = codes.astype(float)
        if codes.min() == columns.MISSING:
            inputs.refuse_gaps(self, X, np.where(codes == columns.MISSING, np.nan, table), allow_nan=False)
        return table

    def _position(self, name: Any) -> int:
        names = inputs.feature_names(self)
        if name not in names and name not in range(len(names)):
            raise ValueError(f"first_splits names {name!r}, which is not one of the columns {names}.")
        return names.index(name) if name in names else name

    def _step(self, phase: str, tree: TreeBuilder, branch: Branch, *facts: Any) -> TreeStep:
        return TreeStep(
            phase, partial(self._so_far, tree, tree.size), branch.node, branch.rows, branch.weights, *facts
        )

    def _so_far(self, builder: TreeBuilder, size: int) -> Tree:
        return self._tree(builder.arrays()).first(size)
