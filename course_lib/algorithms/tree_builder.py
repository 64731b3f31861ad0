"""A tree under construction, for ID3 and C4.5, whose nodes may have any number of branches."""

import numpy as np
from scipy.special import entr

from course_lib.arrays import Array
from course_lib.kernels.tree_walk import LEAF, Nodes


class TreeBuilder:
    def __init__(self, root_counts: Array) -> None:
        self.size = 1
        self._counts = [root_counts[np.newaxis]]
        self._splits: list[tuple[int, int, int, int]] = []
        self._thresholds: list[float] = []

    def split(self, node: int, feature: int, threshold: float, counts: Array) -> int:
        """Give the node a child for each row of class counts, and return the first child's number."""
        self._splits.append((node, feature, self.size, len(counts)))
        self._thresholds.append(threshold)
        self._counts.append(counts)
        self.size += len(counts)
        return self.size - len(counts)

    def arrays(self) -> Nodes:
        value = np.concatenate(self._counts)
        weight = value.sum(axis=1)
        split, *facts = np.array(self._splits, np.int32).reshape(-1, 4).T
        feature, first_child, n_children, first_route = np.zeros((4, self.size), np.int32)
        feature[:], threshold = LEAF, np.full(self.size, np.nan)
        feature[split], first_child[split], n_children[split] = facts
        threshold[split] = self._thresholds
        impurity = entr(value / np.maximum(weight, 1e-300)[:, np.newaxis]).sum(axis=1) / np.log(2)
        # An empty branch predicts as its parent does.
        parent, empty = np.repeat(split, facts[2]), np.flatnonzero(weight == 0)
        value[empty] = value[parent[empty - 1]]
        routes = np.arange(n_children.max(), dtype=np.int32)  # category i takes branch i
        return Nodes(
            feature, threshold, first_child, n_children, first_route, routes, value, weight, impurity
        )
