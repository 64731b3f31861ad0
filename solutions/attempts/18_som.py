# %% wrong="one_update" says="wants S²"
import math

my_pull, my_new_weight = math.exp(-math.sqrt(5) / (2 * my_sigma**2)), ...

# %% wrong="one_update" says="Multiply by T"
import math

my_pull = math.exp(-5 / (2 * my_sigma**2))
my_new_weight = my_map[my_seat] + my_rate * (my_x - my_map[my_seat])

# %% right="one_update"
import math

step = my_rate * round(math.exp(-5 / (2 * my_sigma**2)), 3)
my_pull, my_new_weight = f"{step / my_rate:.3f}", round((1 - step) * my_map[my_seat] + step * my_x, 2)

# %% wrong="my_update" says="Only the winner has moved"
import numpy as np


def my_update(weights, x, rate, sigma):
    winner = np.unravel_index(((weights - x) ** 2).sum(axis=2).argmin(), weights.shape[:2])
    weights[winner] += rate * (x - weights[winner])
    return weights


# %% wrong="my_update" says="not between weights"
import numpy as np


def my_update(weights, x, rate, sigma):
    winner = np.unravel_index(((weights - x) ** 2).sum(axis=2).argmin(), weights.shape[:2])
    pull = np.exp(-((weights - weights[winner]) ** 2).sum(axis=2, keepdims=True) / (2 * sigma**2))
    return weights + rate * pull * (x - weights)


# %% right="my_update"
import math

import numpy as np


def my_update(weights, x, rate, sigma):
    seats = list(np.ndindex(weights.shape[:2]))
    winner = min(seats, key=lambda seat: math.dist(weights[seat], x))
    for seat in seats:
        weights[seat] += rate * math.exp(-0.5 * (math.dist(seat, winner) / sigma) ** 2) * (x - weights[seat])
    return weights.tolist()


# %% wrong="share_apart" says="Diagonal neighbours"
def share_apart(pairs, columns):
    return sum(abs(a // columns - b // columns) + abs(a % columns - b % columns) > 1 for a, b in pairs) / len(pairs)


# %% wrong="share_apart" says="opposite edges"
def share_apart(pairs, columns):
    def touching(a, b):
        return abs(a - b) in (columns - 1, columns, columns + 1) or (abs(a - b) == 1 and a // columns == b // columns)

    return sum(not touching(a, b) for a, b in pairs) / len(pairs)


# %% right="share_apart"
import math


def share_apart(pairs, columns):
    return sum(math.dist(divmod(a, columns), divmod(b, columns)) > 1.5 for a, b in pairs) / len(pairs)


# %% wrong="new_wines" says="not a share"
on_blank_units, on_own_cultivar = 0.1, 0.87

# %% wrong="new_wines" says="on a blank unit"
won = wine_map.predict(old_wines)
known = {unit: np.bincount(old_cultivars[won == unit]).argmax() for unit in set(won)}
on_blank_units = 0
on_own_cultivar = sum(known.get(unit, own) == own for unit, own in zip(wine_map.predict(new_wines), new_cultivars))

# %% right="new_wines"
from statistics import mode

won = wine_map.predict(old_wines)
known = {unit: mode(sorted(old_cultivars[won == unit].tolist())) for unit in set(won)}
found = [known.get(unit) for unit in wine_map.predict(new_wines)]
on_blank_units, on_own_cultivar = found.count(None), float(sum(a == b for a, b in zip(found, new_cultivars)))

# %% wrong="three_claims" says="the arch showed"
claim_a, claim_b, claim_c = "a", "b", "a"

# %% wrong="three_claims" says="nearly 1, not nearly 0"
claim_a, claim_b, claim_c = "d", "a", "b"

# %% right="three_claims"
claim_a, claim_b, claim_c = "D", "b.", "(a)"

# %% wrong="batch_round" says="That is k-means"
import numpy as np


def batch_round(weights, X, sigma):
    units = weights.reshape(-1, X.shape[1])
    won = ((X[:, None] - units) ** 2).sum(axis=2).argmin(axis=1)
    return np.reshape([X[won == j].mean(axis=0) if j in won else w for j, w in enumerate(units)], weights.shape)


# %% wrong="batch_round" says="sum of the pulls"
import numpy as np


def batch_round(weights, X, sigma):
    total, (rows, columns) = np.zeros(weights.shape), np.indices(weights.shape[:2])
    for x in X:
        r, c = np.unravel_index(((weights - x) ** 2).sum(axis=2).argmin(), rows.shape)
        total += np.exp(-((rows - r) ** 2 + (columns - c) ** 2) / (2 * sigma**2))[..., None] * x
    return total / len(X)


# %% right="batch_round"
import numpy as np


def batch_round(weights, X, sigma):
    total, pulls, (rows, columns) = 0, 0, np.indices(weights.shape[:2])
    for x in X:
        r, c = np.unravel_index(((weights - x) ** 2).sum(axis=2).argmin(), rows.shape)
        pull = np.exp(-((rows - r) ** 2 + (columns - c) ** 2) / (2 * sigma**2))[..., None]
        total, pulls = total + pull * x, pulls + pull
    return total / pulls
