# %% wrong="coin_round" says="Share both"
first_share, new_bias_a = 1, my_sets[0][0] / sum(my_sets[0])

# %% wrong="coin_round" says="by Bayes' rule"
first_share, new_bias_a = guess_a ** my_sets[0][0] * (1 - guess_a) ** my_sets[0][1], ...

# %% right="coin_round"
import numpy as np

credits = []
for heads, tails in my_sets:
    under_a, under_b = (bias**heads * (1 - bias) ** tails for bias in (guess_a, guess_b))
    credits.append(round(under_a / (under_a + under_b), 4))
first_share = str(round(credits[0], 3))
new_bias_a = np.dot(credits, my_sets)[0] / np.dot(credits, my_sets).sum()

# %% wrong="my_e_step" says="The weights are missing"
import numpy as np
from scipy.stats import multivariate_normal


def my_e_step(X, weights, means, covariances):
    table = np.column_stack([multivariate_normal(m, c).pdf(X) for m, c in zip(means, covariances)])
    return table / table.sum(axis=1, keepdims=True)


# %% wrong="my_e_step" says="That is 0 / 0"
import numpy as np
from scipy.stats import multivariate_normal


def my_e_step(X, weights, means, covariances):
    table = weights * np.column_stack([multivariate_normal(m, c).pdf(X) for m, c in zip(means, covariances)])
    return table / table.sum(axis=1, keepdims=True)


# %% right="my_e_step"
import numpy as np
from scipy.stats import multivariate_normal


def my_e_step(X, weights, means, covariances):
    rows = []
    for x in X:
        logs = [np.log(w) + multivariate_normal(m, c).logpdf(x) for w, m, c in zip(weights, means, covariances)]
        rows.append([np.exp(log - np.logaddexp.reduce(logs)) for log in logs])
    return rows


# %% wrong="new_covariances" says="not weighted at all"
def new_covariances(X, r):
    return [(X - s @ X / s.sum()).T @ (X - s @ X / s.sum()) / s.sum() for s in r.T]


# %% wrong="new_covariances" says="not by the number of points"
def new_covariances(X, r):
    return [s * (X - s @ X / s.sum()).T @ (X - s @ X / s.sum()) / len(X) for s in r.T]


# %% right="new_covariances"
import numpy as np


def new_covariances(X, r):
    scaled = [np.sqrt(s / s.sum())[:, None] * (X - np.average(X, axis=0, weights=s)) for s in r.T]
    return np.array([rows.T @ rows for rows in scaled])


# %% wrong="five_runs" says="too good to be true"
flat_column, run_to_keep, kept_score = flowers.columns[3], "B", -99.2

# %% wrong="five_runs" says="local optimum"
flat_column, run_to_keep, kept_score = flowers.columns[2], "A", -194.3

# %% right="five_runs"
flat_column, run_to_keep, kept_score = flowers.columns[-1], "d", "-180.2"

# %% wrong="three_claims" says="throws the doubt away"
claim_a, claim_b, claim_c = "a", "b", "d"

# %% wrong="three_claims" says="the densities cancel"
claim_a, claim_b, claim_c = "c", "a", "a"

# %% right="three_claims"
claim_a, claim_b, claim_c = "C", "(b)", " d"

# %% wrong="gene_round" says="likeliest pair"
def gene_round(people, frequencies):
    a, b, ab, o = people
    return [count / (2 * sum(people)) for count in (a + ab, b + ab, a + b + 2 * o)]


# %% wrong="gene_round" says="either order"
def gene_round(people, frequencies):
    a, b, o = frequencies
    aa, bb = people[0] * a / (a + o), people[1] * b / (b + o)
    new = [(people[0] + aa + people[2]) / (2 * sum(people)), (people[1] + bb + people[2]) / (2 * sum(people))]
    return [*new, 1 - sum(new)]


# %% right="gene_round"
import numpy as np


def gene_round(people, frequencies):
    a, b, o = frequencies
    ao, bo = people[0] * 2 * a * o / (a * a + 2 * a * o), people[1] * 2 * b * o / (b * b + 2 * b * o)
    copies = np.array([2 * people[0] - ao + people[2], 2 * people[1] - bo + people[2], ao + bo + 2 * people[3]])
    return tuple(copies / copies.sum())
