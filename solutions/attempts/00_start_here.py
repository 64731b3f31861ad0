# %% wrong="two_bills" says="city-block"
bill_distance = sum(abs(a - b) for a, b in zip(first_bill, second_bill))

# %% wrong="two_bills" says="square root"
bill_distance = sum((a - b) ** 2 for a, b in zip(first_bill, second_bill))

# %% right="two_bills"
import math

bill_distance = f"{math.dist(first_bill, second_bill):.2f}"

# %% wrong="centred" says="a mean for each row"
def centred(X):
    return X - X.mean(axis=1)


# %% wrong="centred" says="centres each row"
def centred(X):
    return X - X.mean(axis=1)[:, None]


# %% right="centred"
def centred(X):
    means = [sum(column) / len(column) for column in zip(*X)]
    return [[value - mean for value, mean in zip(row, means)] for row in X]


# %% wrong="nearest_row" says="other axis"
def nearest_row(X, point):
    return ((X - point) ** 2).sum(axis=0).argmin()


# %% wrong="nearest_row" says="Return its position"
def nearest_row(X, point):
    return np.sqrt(((X - point) ** 2).sum(axis=1)).min()


# %% wrong="nearest_row" says="in all the columns"
def nearest_row(X, point):
    return abs(X - point).sum(axis=1).argmin()


# %% right="nearest_row"
import math


def nearest_row(X, point):
    return min(range(len(X)), key=lambda row: math.dist(X[row], point))


# %% wrong="small_birds" says="exactly 3,500"
small_island, small_count = "Dream", 44

# %% wrong="small_birds" says="most birds of all"
small_island, small_count = "Biscoe", 168

# %% right="small_birds"
small_island = "dream"
small_count = ((penguins.island == "Dream") & (penguins.body_mass_g < 3500)).sum()

# %% wrong="shapes" says="disappears"
answer_a, answer_b = "a", "c"

# %% wrong="shapes" says="not the measurements"
answer_a, answer_b = "b", "a"

# %% right="shapes"
answer_a, answer_b = "B", "(c)"
