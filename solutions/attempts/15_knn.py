# %% wrong="first_k" says="Square each gap"
import numpy as np


def first_k(X, query, k):
    return np.argsort(abs(X - query).sum(axis=1), kind="stable")[:k]


# %% wrong="first_k" says="not the distances"
import numpy as np


def first_k(X, query, k):
    return np.sort(np.linalg.norm(X - query, axis=1))[:k]


# %% right="first_k"
import math


def first_k(X, query, k):
    return [row for _, row in sorted((math.dist(point, query), row) for row, point in enumerate(X))[:k]]


# %% wrong="standardise_both" says="own standard deviation"
def standardise_both(train, queries):
    return [(table - train.mean(axis=0)) / table.std(axis=0) for table in (train, queries)]


# %% wrong="standardise_both" says="own mean"
def standardise_both(train, queries):
    return [(table - table.mean(axis=0)) / train.std(axis=0) for table in (train, queries)]


# %% right="standardise_both"
def standardise_both(train, queries):
    def standardise(table):
        return ((table - train.mean(0)) / train.var(0) ** 0.5).tolist()

    return [standardise(train), standardise(queries)]


# %% wrong="wines" says="that is the label"
wine_unscaled, wine_scaled, loudest_column = 0.662, 0.955, "cultivar"

# %% wrong="wines" says="wine_scaled: This is not the right value"
wine_unscaled, wine_scaled, loudest_column = 0.662, 0.961, "proline"

# %% right="wines"
bottles = load_table("wine")
grapes, seven = bottles.pop("cultivar"), neighbors.KNeighborsClassifier(7)
wine_unscaled = round(cross_val_score(seven, bottles, grapes, cv=folds).mean(), 3)
wine_scaled = round(cross_val_score(make_pipeline(StandardScaler(), seven), bottles, grapes, cv=folds).mean(), 3)
loudest_column = "Proline"

# %% wrong="rent" says="Divide by the sum of the weights"
three = sorted((abs(x - home[0]) + abs(y - home[1]), price) for x, y, price in flats)[:3]
plain_rent, weighted_rent = sum(price for _, price in three) / 3, sum(price / gap for gap, price in three) / 3

# %% wrong="rent" says="furthest flat the most say"
three = sorted((abs(x - home[0]) + abs(y - home[1]), price) for x, y, price in flats)[:3]
plain_rent, weighted_rent = sum(price for _, price in three) / 3, sum(price * gap for gap, price in three) / 11

# %% right="rent"
price_at = {abs(x - home[0]) + abs(y - home[1]): price for x, y, price in flats}
plain_rent = round((price_at[2] + price_at[4] + price_at[5]) / 3, 1)
weighted_rent = round((10 * price_at[2] + 5 * price_at[4] + 4 * price_at[5]) / 19, 1)

# %% wrong="three_changes" says="their order stays"
change_a, change_b, change_c = "b", "d", "b"

# %% wrong="three_changes" says="only a majority"
change_a, change_b, change_c = "c", "d", "a"

# %% right="three_changes"
change_a, change_b, change_c = "C", "(d)", "b."

# %% wrong="condense" says="One pass is not enough"
import math


def condense(X, labels):
    store = [0]
    for row in range(len(X)):
        if labels[min(store, key=lambda kept: math.dist(X[kept], X[row]))] != labels[row]:
            store.append(row)
    return store


# %% wrong="condense" says="at once"
import math


def condense(X, labels):
    store = [0]
    while missed := [i for i in range(len(X)) if labels[min(store, key=lambda j: math.dist(X[j], X[i]))] != labels[i]]:
        store += missed
    return sorted(store)


# %% right="condense"
import math


def condense(X, labels):
    store = {0}
    for row in list(range(len(X))) * len(X):
        if labels[min(store, key=lambda kept: math.dist(X[kept], X[row]))] != labels[row]:
            store.add(row)
    return tuple(sorted(store))
