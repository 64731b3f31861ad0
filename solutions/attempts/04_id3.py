# %% wrong="next_move" says="smallest gain"
from course_lib import information_gain


def next_move(table, labels, parent_label):
    if len(set(labels)) < 2 or table.shape[1] == 0:
        return "leaf", max(labels, key=labels.count, default=parent_label)
    return "split", min(table, key=lambda name: information_gain(table[name], labels))


# %% wrong="next_move" says="this node's own rows"
from course_lib import information_gain


def next_move(table, labels, parent_label):
    if table.empty:
        return "leaf", parent_label
    if len(set(labels)) == 1:
        return "leaf", labels[0]
    return "split", max(table, key=lambda name: information_gain(table[name], labels))


# %% wrong="next_move" says="barred"
from course_lib import ID3Classifier


def next_move(table, labels, parent_label):
    if len(set(labels)) < 2 or table.shape[1] == 0:
        return "leaf", max(labels, key=labels.count, default=parent_label)
    return "split", ID3Classifier().fit(table, labels).tree_.root.feature


# %% right="next_move"
from collections import Counter

from course_lib import information_gain


def next_move(table, labels, parent_label):
    tally = Counter(labels).most_common()
    if len(tally) > 1 and table.shape[1]:
        return ["split", table.apply(information_gain, labels=labels).sort_values().index[-1]]
    return ["leaf", tally[0][0] if tally else parent_label]


# %% wrong="branch" says="gain at the root"
here = tennis[tennis[my_attribute] == my_value]
branch_support, branch_confidence = len(here) / 14, here["Play"].value_counts().max() / len(here)
outlook_gain = 0.247

# %% wrong="branch" says="not by all 14"
here = tennis[tennis[my_attribute] == my_value]
branch_support, branch_confidence = len(here) / 14, here["Play"].value_counts().max() / 14
outlook_gain = ...

# %% right="branch"
from course_lib import entropy

here = tennis[tennis[my_attribute] == my_value]
branch_support = (tennis[my_attribute] == my_value).mean()
branch_confidence = max((here["Play"] == label).mean() for label in ["No", "Yes"])
left = sum(len(days) / len(here) * round(entropy(days["Play"]), 3) for _, days in here.groupby("Outlook"))
outlook_gain = round(entropy(here["Play"]), 3) - round(left, 3)


# %% wrong="list_rules" says="not just the last"
def list_rules(tree, conditions=None):
    if isinstance(tree, str):
        return [f"IF {' AND '.join(conditions)} THEN {tree}"]
    return [rule for value, below in tree[1].items() for rule in list_rules(below, [f"{tree[0]} = {value}"])]


# %% wrong="list_rules" says="wrong result on deep trees"
def list_rules(tree, conditions=None):
    if conditions is None:
        conditions = []
    if isinstance(tree, str):
        return [f"IF {' AND '.join(conditions)} THEN {tree}"]
    found = []
    for value, subtree in tree[1].items():
        found += list_rules(subtree, conditions[-1:] + [f"{tree[0]} = {value}"])
    return found


# %% right="list_rules"
def list_rules(tree, conditions=None):
    if conditions is None:
        conditions = []
    if isinstance(tree, str):
        return [f"IF {' AND '.join(conditions)} THEN {tree}"]
    found = []
    for value, subtree in tree[1].items():
        conditions.append(f"{tree[0]} = {value}")
        found += list_rules(subtree, conditions)
        conditions.pop()
    return found


# %% wrong="fewest_leaves" says="greedy tree"
from course_lib import ID3Classifier


def fewest_leaves(rows, labels):
    tree = ID3Classifier("gain_ratio").fit(rows, labels)
    return sum(rule.rows > 0 for rule in tree.rules())


# %% wrong="fewest_leaves" says="keep the smallest total"
def fewest_leaves(rows, labels):
    if len(set(labels)) == 1:
        return 1
    column = next(column for column in zip(*rows) if len(set(column)) > 1)
    groups = [[i for i in range(len(rows)) if column[i] == value] for value in set(column)]
    return sum(fewest_leaves([rows[i] for i in group], [labels[i] for i in group]) for group in groups)


# %% right="fewest_leaves"
def fewest_leaves(rows, labels):
    if len(set(labels)) == 1:
        return 1
    best = float("inf")
    for j in range(len(rows[0])):
        branches = {}
        for row, label in zip(rows, labels):
            branches.setdefault(row[j], []).append((row[:j] + row[j + 1 :], label))
        best = min(best, sum(fewest_leaves(*zip(*pairs)) for pairs in branches.values()))
    return best


# %% wrong="secret_vote" says="still uses the secret vote"
secret_leaves, secret_accuracy = 31, 0.936

# %% wrong="secret_vote" says="rows it was grown on"
secret_leaves, secret_accuracy = 77, 1.0

# %% right="secret_vote"
kept = [name for name in X_train if name != "physician_fee_freeze"]
blind = ID3Classifier().fit(X_train[kept], y_train)
secret_leaves, secret_accuracy = len(blind.rules()), round((blind.predict(X_test[kept]) == y_test).mean(), 3)

# %% wrong="must_be_true" says="goes on splitting"
must_a, must_b, must_c = "b", "a", "a"

# %% wrong="must_be_true" says="second best"
must_a, must_b, must_c = "b", "d", "c"

# %% right="must_be_true"
must_a, must_b, must_c = "B", "(d)", "a."
