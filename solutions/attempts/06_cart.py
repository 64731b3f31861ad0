# %% wrong="buses" says="weight each Gini"
def box_gini(late, on_time):
    return 2 * late * on_time / (late + on_time) ** 2


a_alone = (box_gini(*buses["A"]) + box_gini(*[b + c for b, c in zip(buses["B"], buses["C"])])) / 2
best_gini = ...

# %% wrong="buses" says="three-way"
a_alone = ...
best_gini = sum(2 * a * b / (a + b) for a, b in buses.values()) / sum(map(sum, buses.values()))

# %% right="buses"
from course_lib import gini

outcomes = {name: ["late"] * a + ["on time"] * b for name, (a, b) in buses.items()}
scores = []
for alone in "ABC":
    one, two = outcomes[alone], [trip for name in "ABC" if name != alone for trip in outcomes[name]]
    scores.append((len(one) * round(gini(one), 3) + len(two) * round(gini(two), 3)) / len(one + two))
a_alone, best_gini = scores[0], min(scores)

# %% wrong="my_cut" says="not variances"
import numpy as np


def my_cut(x, y):
    x, y, values = np.array(x), np.array(y), np.unique(x)
    return min((values[1:] + values[:-1]) / 2, key=lambda t: y[x <= t].var() + y[x > t].var())


# %% wrong="my_cut" says="Return the midpoint"
import numpy as np


def my_cut(x, y):
    x, y = np.array(x), np.array(y)
    return min(np.unique(x)[:-1], key=lambda t: y[x <= t].var() * sum(x <= t) + y[x > t].var() * sum(x > t))


# %% right="my_cut"
def my_cut(x, y):
    pairs = sorted(zip(x, y))
    best, left = (-1, None), 0
    for i in range(1, len(pairs)):
        left += pairs[i - 1][1]
        explained = left**2 / i + (sum(y) - left) ** 2 / (len(y) - i)
        if pairs[i - 1][0] < pairs[i][0] and explained > best[0]:
            best = explained, (pairs[i - 1][0] + pairs[i][0]) / 2
    return best[1]


# %% wrong="weigh" says="text columns too"
root_column, chinstrap_mass = "flipper_length_mm", 4015

# %% wrong="weigh" says="Who else shares"
root_column, chinstrap_mass = "species", 3939

# %% right="weigh"
root_column, chinstrap_mass = "Species", 4010.28

# %% wrong="link_price" says="the node itself becomes one"
def link_price(as_leaf, leaves):
    return (as_leaf - sum(leaves)) / len(leaves)


# %% wrong="link_price" says="do not average"
def link_price(as_leaf, leaves):
    return (as_leaf - sum(leaves) / len(leaves)) / (len(leaves) - 1)


# %% right="link_price"
import numpy as np


def link_price(as_leaf, leaves):
    return (np.sum(leaves) - as_leaf) / (1 - np.size(leaves))


# %% wrong="what_ifs" says="knows nothing of a trend"
what_if_a, what_if_b, what_if_c = "a", "c", "d"

# %% wrong="what_ifs" says="squared units"
what_if_a, what_if_b, what_if_c = "b", "c", "b"

# %% right="what_ifs"
what_if_a, what_if_b, what_if_c = "B", "C", "D"

# %% wrong="surrogate" says="both ways round"
def surrogate_agreement(x, goes_left):
    return max(sum((v <= t) == left for v, left in zip(x, goes_left)) for t in sorted(set(x))[:-1]) / len(x)


# %% wrong="surrogate" says="two equal values"
def surrogate_agreement(x, goes_left):
    order = [left for _, left in sorted(zip(x, goes_left), key=lambda pair: pair[0])]
    counts = [sum(order[:i]) + order[i:].count(False) for i in range(1, len(x))]
    return max(max(counts), len(x) - min(counts)) / len(x)


# %% right="surrogate"
def surrogate_agreement(x, goes_left):
    values, best = sorted(set(x)), 0
    for low, high in zip(values, values[1:]):
        for low_goes_left in (True, False):
            sent = [(value < (low + high) / 2) == low_goes_left for value in x]
            best = max(best, sum(a == b for a, b in zip(sent, goes_left)))
    return best / len(x)
