# %% wrong="one_round" says="Add their squares"
from math import dist

round_labels = round_centre = ...
round_error = sum(min(dist(point, (2, 2)), dist(point, (6, 4))) for point in five_points)

# %% wrong="one_round" says="old centre is not a point"
import numpy as np

round_labels = round_error = ...
round_centre = np.mean([point for point in five_points if point[0] > 3] + [(6, 4)], axis=0)

# %% right="one_round"
import numpy as np

round_labels = np.array([int(2 * x + y > 11) for x, y in five_points])
round_error = ((np.array(five_points) - np.array([(2, 2), (6, 4)])[round_labels]) ** 2).sum()
round_centre = list(np.array(five_points)[round_labels == 1].mean(axis=0))

# %% wrong="two_steps" says="absolute differences"
import numpy as np


def my_assign(X, centres):
    return abs(X[:, None] - centres).sum(axis=2).argmin(axis=1)


def my_update(X, labels, k):
    return np.array([X[labels == j].mean(axis=0) for j in range(k)])


# %% wrong="two_steps" says="Use axis=0"
import numpy as np


def my_assign(X, centres):
    return np.linalg.norm(X[:, None] - centres, axis=2).argmin(axis=1)


def my_update(X, labels, k):
    return [X[labels == j].mean() for j in range(k)]


# %% right="two_steps"
from math import dist

import pandas as pd


def my_assign(X, centres):
    return [min(range(len(centres)), key=lambda j: dist(point, centres[j])) for point in X]


def my_update(X, labels, k):
    return pd.DataFrame(X).groupby(labels).mean()


# %% wrong="next_chances" says="Only the nearest counts"
def next_chances(X, centres):
    gaps = sum(((X - centre) ** 2).sum(axis=1) for centre in centres)
    return gaps / gaps.sum()


# %% wrong="next_chances" says="take no root"
import numpy as np


def next_chances(X, centres):
    gaps = np.linalg.norm(X[:, None] - centres, axis=2).min(axis=1)
    return gaps / gaps.sum()


# %% right="next_chances"
from math import dist


def next_chances(X, centres):
    gaps = [min(dist(point, centre) for centre in centres) ** 2 for point in X]
    return [gap / sum(gaps) for gap in gaps]


# %% wrong="wine" says="diagonal"
matched_raw, matched_scaled = 33, 65

# %% wrong="wine" says="not a share"
matched_raw, matched_scaled = 0.702, 0.966

# %% right="wine"
import numpy as np

wines = load_table("wine").to_numpy()
grapes, counts = wines[:, -1].astype(int), []
for columns in (wines[:, :-1], wines[:, :-1] / wines[:, :-1].std(axis=0, ddof=1)):
    found = KMeans(3, init="random", n_init=50, random_state=7).fit(columns).labels_
    counts.append(sum(np.bincount(grapes[found == j]).max() for j in range(3)))
matched_raw, matched_scaled = counts

# %% wrong="three_claims" says="local minimum"
claim_a, claim_b, claim_c = "a", "d", "a"

# %% wrong="three_claims" says="every distance grows alike"
claim_a, claim_b, claim_c = "b", "c", "a"

# %% right="three_claims"
claim_a, claim_b, claim_c = "B", "d.", "(a)"

# %% wrong="medoid_rows" says="nearest the mean"
import numpy as np


def medoid_rows(X, labels, k):
    gaps = [((X - X[labels == j].mean(axis=0)) ** 2).sum(axis=1) for j in range(k)]
    return [np.where(labels == j, gaps[j], np.inf).argmin() for j in range(k)]


# %% wrong="medoid_rows" says="positions within each cluster"
import numpy as np


def medoid_rows(X, labels, k):
    clusters = [X[labels == j] for j in range(k)]
    return [np.linalg.norm(own[:, None] - own, axis=2).sum(axis=1).argmin() for own in clusters]


# %% right="medoid_rows"
from math import dist


def medoid_rows(X, labels, k):
    def best(rows):
        return min(rows, key=lambda row: sum(dist(X[row], X[other]) for other in rows))

    return tuple(best([i for i, label in enumerate(labels) if label == j]) for j in range(k))
