"""What every tree estimator offers once it has a `tree_`, and the record of a tree's steps."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from sklearn.base import ClassifierMixin

from course_lib.algorithms import columns, inputs
from course_lib.algorithms.base import Step, Stepwise
from course_lib.algorithms.tree import Rule, Tree
from course_lib.arrays import Array
from course_lib.kernels.tree_walk import Nodes


@dataclass(frozen=True, eq=False)
class TreeStep(Step):
    """Phases: "split" or "leaf" for each node in turn, then "prune" or "keep" while pruning, then "done"."""

    snapshot: Callable[[], Tree] = field(repr=False)  # builds `tree`, only if someone asks for it
    node: int = 0
    rows: Array | None = None  # positions of the training rows at the node
    weights: Array | None = None  # of those rows
    reason: str = ""  # why a leaf is one, or "forced" for a split that the user chose
    feature: int | None = None  # the column that was chosen
    gains: Array | None = None  # per column, the fall in impurity; NaN where it offers no split
    split_information: Array | None = None  # per column (ID3 and C4.5)
    thresholds: Array | None = None  # per numeric column, its best cut
    subsets: Mapping[int, tuple[Any, ...]] | None = None  # per text column, the categories sent left (CART)
    as_leaf: float | None = None  # pruning: estimated errors (C4.5) or the whole tree's impurity (CART) …
    as_subtree: float | None = None  # … with the node as a leaf, and as it stood
    alpha: float | None = None  # the price per leaf at which the node is pruned (CART)

    @cached_property
    def tree(self) -> Tree:
        """The tree after this step. Nodes that have not had their turn show as leaves."""
        return self.snapshot()


class TreeModel(Stepwise):
    tree_: Tree

    def _encode(self, X: Any, fitting: bool) -> Array:
        return columns.mixed(self, X, fitting=fitting)

    def _tree(self, arrays: Nodes) -> Tree:
        return Tree(arrays, inputs.feature_names(self), self.categories_, getattr(self, "classes_", None))

    def apply(self, X: Any) -> Array:
        """The number of the node where each row stops. A category that a node never saw stops it there."""
        encoded = self._encode(X, fitting=False)
        return self.tree_.reached(encoded)

    def rules(self) -> list[Rule]:
        """One if-then rule for each leaf."""
        inputs.require_fitted(self)
        return self.tree_.rules()

    def get_n_leaves(self) -> int:
        return len(self.tree_.leaves)

    def get_depth(self) -> int:
        return self.tree_.depth

    @property
    def feature_importances_(self) -> Array:
        """Each column's share of all the impurity that the tree's splits remove."""
        removed, arrays = np.zeros(self.n_features_in_), self.tree_.arrays
        cost, waiting = (arrays.weight * arrays.impurity).tolist(), [0]
        while waiting:
            if arrays.feature[node := waiting.pop()] >= 0:
                children = range(arrays.first_child[node], arrays.first_child[node] + arrays.n_children[node])
                removed[arrays.feature[node]] += cost[node] - sum(cost[child] for child in children)
                waiting += children
        return removed / (removed.sum() or 1)


class TreeClassifier(ClassifierMixin, TreeModel):
    def predict_proba(self, X: Any) -> Array:
        """The class shares among the training rows of each row's leaf."""
        reached = self.apply(X)
        return self.tree_.outputs.take(reached, axis=0)

    def predict(self, X: Any) -> Array:
        reached = self.apply(X)
        return self.classes_[self.tree_.arrays.value.argmax(axis=1)].take(reached)
