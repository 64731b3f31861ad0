# %% wrong="best_cut" says="smallest gain"
from course_lib import information_gain


def best_cut(values, labels):
    distinct = sorted(set(values))
    cuts = [(a + b) / 2 for a, b in zip(distinct, distinct[1:])]
    return min(cuts, key=lambda cut: information_gain([v <= cut for v in values], labels))


# %% wrong="best_cut" says="Return the midpoint"
from course_lib import information_gain


def best_cut(values, labels):
    return max(sorted(values), key=lambda cut: information_gain([v <= cut for v in values], labels))


# %% right="best_cut"
import numpy as np

from course_lib import information_gain


def best_cut(values, labels):
    distinct = np.unique(values)[::-1]
    return max((distinct[1:] + distinct[:-1]) / 2, key=lambda cut: information_gain(np.array(values) > cut, labels))


# %% wrong="choose" says="below the average"
def choose(gains, split_informations):
    return max(range(len(gains)), key=lambda i: gains[i] / split_informations[i])


# %% wrong="choose" says="compare ratios"
def choose(gains, split_informations):
    return gains.index(max(gains))


# %% right="choose"
import numpy as np


def choose(gains, split_informations):
    return np.argmax(np.divide(gains, split_informations) * (np.array(gains) >= np.mean(gains)))


# %% wrong="shy_penguin" says="Chinstrap column"
adelie_with_gap, adelie_with_mean = 0.295, 0.983

# %% wrong="shy_penguin" says="not with 0"
fitted = C45Classifier().fit(penguins, species)
adelie_with_gap, adelie_with_mean = fitted.predict_proba(newcomer)[0, 0], fitted.predict_proba(newcomer.fillna(0))[0, 0]

# %% right="shy_penguin"
both = pd.concat([newcomer, newcomer.assign(bill_length_mm=43.92)])
adelie_with_gap, adelie_with_mean = C45Classifier().fit(penguins, species).predict_proba(both)[:, 0].round(3)

# %% wrong="verdict" says="those are rates"
subtree_estimate, leaf_estimate, verdict = sum(1 - 0.25 ** (1 / n) for n in leaf_sizes), merged_rate, "prune"

# %% wrong="verdict" says="1 minus the root"
subtree_estimate = sum(n * 0.25 ** (1 / n) for n in leaf_sizes)
leaf_estimate, verdict = sum(leaf_sizes) * merged_rate, "prune"

# %% right="verdict"
subtree_estimate = sum(n * round(1 - 0.25 ** (1 / n), 4) for n in leaf_sizes)
leaf_estimate = pessimistic_errors(leaf_sizes[2], sum(leaf_sizes))
verdict = "Keep" if subtree_estimate < leaf_estimate else "Prune"


# %% wrong="prune" says="mistakes are equal"
def prune(tree, rows, labels):
    def walk(node, pairs):
        if isinstance(node, str):
            return node, sum(label != node for _, label in pairs)
        below = {v: walk(sub, [p for p in pairs if p[0][node[0]] == v]) for v, sub in node[2].items()}
        leaf, total = walk(node[1], pairs), sum(wrong for _, wrong in below.values())
        return leaf if leaf[1] < total else ((*node[:2], {v: b[0] for v, b in below.items()}), total)

    return walk(tree, list(zip(rows, labels)))[0]


# %% wrong="prune" says="Prune the branches first"
def prune(tree, rows, labels):
    def says(node, row):
        return node if isinstance(node, str) else says(node[2][row[node[0]]], row)

    def walk(node, pairs):
        if isinstance(node, str):
            return node
        if sum(label != node[1] for _, label in pairs) <= sum(says(node, row) != label for row, label in pairs):
            return node[1]
        return *node[:2], {v: walk(sub, [p for p in pairs if p[0][node[0]] == v]) for v, sub in node[2].items()}

    return walk(tree, list(zip(rows, labels)))


# %% right="prune"
def prune(tree, rows, labels):
    def right(node, row, label):
        return node == label if isinstance(node, str) else right(node[2][row[node[0]]], row, label)

    if isinstance(tree, str):
        return tree
    for value in tree[2]:
        pairs = [(row, label) for row, label in zip(rows, labels) if row[tree[0]] == value]
        tree[2][value] = prune(tree[2][value], [p[0] for p in pairs], [p[1] for p in pairs])
    return list(tree) if sum(right(tree, *pair) for pair in zip(rows, labels)) > labels.count(tree[1]) else tree[1]


# %% wrong="what_changes" says="never measures a gap"
change_a, change_b, change_c = "a", "a", "b"

# %% wrong="what_changes" says="before it is scaled"
change_a, change_b, change_c = "c", "b", "b"

# %% right="what_changes"
change_a, change_b, change_c = "C", "(a)", " b"
