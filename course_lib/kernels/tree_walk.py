"""A tree as arrays, and walking rows down it."""

from typing import NamedTuple

import numpy as np

from course_lib.arrays import Array
from course_lib.kernels.jit import inline_kernel, kernel, lean_kernel

LEAF = -1
BLOCK = 128


class Nodes(NamedTuple):
    """One entry per node. The root is node 0, and a node's children are numbered consecutively."""

    feature: Array  # LEAF where the node asks nothing
    threshold: Array  # values up to this go to the first child; NaN for a question about categories
    first_child: Array
    n_children: Array
    first_route: Array  # routes[first_route + category] is the branch for that category, or −1
    routes: Array
    value: Array  # class weights, or the mean target
    weight: Array
    impurity: Array


@kernel
def empty_nodes(capacity: int, n_values: int, n_routes: int) -> Nodes:
    whole, real = np.empty((4, capacity), np.int32), np.empty((3, capacity))
    routes, values = np.empty(n_routes, np.int32), np.empty((capacity, n_values))
    return Nodes(whole[0], real[0], whole[1], whole[2], whole[3], routes, values, real[1], real[2])


@kernel
def walk(nodes: Nodes, X: Array, reached: Array) -> None:
    """The node where each row stops: a leaf, or a question that it has no known answer to.

    A block of rows descends a level at a time, so the processor overlaps their memory reads.
    """
    feature, threshold, first_child = nodes.feature, nodes.threshold, nodes.first_child
    moving, pending = np.empty(BLOCK, np.uint32), np.empty(BLOCK, np.uint32)
    for start in range(0, len(X), BLOCK):
        block, at = X[start : start + BLOCK], reached[start : start + BLOCK]
        for i in range(len(block)):
            at[i], moving[i] = 0, i
        count = len(block) if feature[0] != LEAF else 0
        while count:
            # Numeric questions first, with no branch that could be mispredicted.
            still = waiting = np.uint64(0)
            for i in range(count):
                row = moving[i]
                node = np.uint32(at[row])
                x, limit = block[row, np.uint32(feature[node])], threshold[node]
                if np.isnan(x + limit):
                    pending[waiting], waiting = row, waiting + np.uint64(1)
                    continue
                node = np.uint32(np.uint32(first_child[node]) + np.uint32(x > limit))
                at[row], moving[still] = node, row
                still += np.uint64(feature[node] != LEAF)
            for row in pending[:waiting]:
                x = block[row, feature[at[row]]]
                branch = nodes.routes[nodes.first_route[at[row]] + int(x)] if x >= 0 else -1
                if branch >= 0:
                    at[row], moving[still] = first_child[at[row]] + branch, row
                    still += np.uint64(feature[at[row]] != LEAF)
            count = np.int64(still)  # type: ignore[assignment]


@lean_kernel
def add_outputs(outputs: Array, weight: float, reached: Array, totals: Array) -> None:
    """totals[row] += weight × outputs[reached[row]]"""
    for row in range(len(reached)):
        node = np.uint32(reached[row])
        for c in range(outputs.shape[1]):
            totals[row, c] += weight * outputs[node, c]


@kernel
def weakest_links(nodes: Nodes, most: float) -> tuple[Array, Array, Array]:
    """Cost-complexity pruning of a binary tree, for prices per leaf up to `most`.

    Returns the nodes in the order that they become leaves, the price α at which each does, and the
    tree's impurity afterwards. A node's α is the impurity that its subtree saves per extra leaf.
    """
    n = len(nodes.feature)
    own, below, leaves, price = np.empty(n), np.empty(n), np.empty(n), np.empty(n)
    parent, cheapest = np.empty(n, np.int64), np.empty(n, np.int64)  # cheapest: the weakest link under a node
    for node in range(n - 1, -1, -1):
        own[node] = nodes.impurity[node] * nodes.weight[node] / nodes.weight[0]
        below[node], leaves[node], price[node], cheapest[node] = own[node], 1, np.inf, node
        if nodes.feature[node] != LEAF:
            child = nodes.first_child[node]
            parent[child] = parent[child + 1] = node
            _reprice(node, child, own, below, leaves, price, cheapest)
    pruned, alphas, impurities, count = np.empty(n, np.int64), np.empty(n), np.empty(n), 0
    while leaves[0] > 1 and price[cheapest[0]] <= most:
        node = cheapest[0]
        pruned[count], alphas[count] = node, price[node]
        below[node], leaves[node], price[node], cheapest[node] = own[node], 1, np.inf, node
        while node:
            node = parent[node]
            _reprice(node, nodes.first_child[node], own, below, leaves, price, cheapest)
        impurities[count] = below[0]
        count += 1
    return pruned[:count], alphas[:count], impurities[:count]


@inline_kernel
def _reprice(
    node: int, child: int, own: Array, below: Array, leaves: Array, price: Array, cheapest: Array
) -> None:
    below[node], leaves[node] = below[child] + below[child + 1], leaves[child] + leaves[child + 1]
    price[node], cheapest[node] = max(0.0, (own[node] - below[node]) / (leaves[node] - 1)), node
    for side in range(2):
        if price[cheapest[child + side]] < price[cheapest[node]]:
            cheapest[node] = cheapest[child + side]
