# %% wrong="my_log_likelihood" says="rounded to 0"
import numpy as np


def my_log_likelihood(values, mean, variance):
    densities = np.exp(-((np.array(values) - mean) ** 2) / (2 * variance)) / np.sqrt(2 * np.pi * variance)
    return np.log(densities).sum()


# %% wrong="my_log_likelihood" says="do not square it again"
from math import log, pi


def my_log_likelihood(values, mean, variance):
    return sum(-log(2 * pi * variance**2) / 2 - ((x - mean) / variance) ** 2 / 2 for x in values)


# %% right="my_log_likelihood"
import numpy as np


def my_log_likelihood(values, mean, variance):
    z = (np.array(values) - mean) / np.sqrt(variance)
    return np.sum(-(z**2) / 2 - np.log(np.sqrt(2 * np.pi * variance)))


# %% wrong="own_ellipse" says="square root"
determinant = var_a * var_b - cov_c**2
own_distance = (var_b * own_gap[0] ** 2 - 2 * cov_c * own_gap[0] * own_gap[1] + var_a * own_gap[1] ** 2) / determinant

# %% wrong="own_ellipse" says="covariance counts too"
determinant = var_a * var_b
own_distance = (own_gap[0] ** 2 / var_a + own_gap[1] ** 2 / var_b) ** 0.5

# %% right="own_ellipse"
import numpy as np

matrix = np.array([[var_a, cov_c], [cov_c, var_b]])
determinant = np.linalg.det(matrix)
own_distance = f"{np.sqrt(own_gap @ np.linalg.inv(matrix) @ own_gap):.3f}"

# %% wrong="my_distance" says="loses the tilt"
import numpy as np


def my_distance(point, mean, covariance):
    return np.sqrt(np.sum((np.array(point) - mean) ** 2 / np.diag(covariance)))


# %% wrong="my_distance" says="not D"
import numpy as np


def my_distance(point, mean, covariance):
    deviation = np.array(point) - mean
    return deviation @ np.linalg.inv(covariance) @ deviation


# %% right="my_distance"
import numpy as np


def my_distance(point, mean, covariance):
    return np.linalg.norm(np.linalg.solve(np.linalg.cholesky(covariance), np.subtract(point, mean)))


# %% wrong="oddest" says="grams swamp"
oddest_bird, oddest_distance = 109, ...

# %% wrong="oddest" says="Is this D²"
oddest_bird, oddest_distance = 14, 15.44

# %% wrong="oddest" says="that is a position"
oddest_bird, oddest_distance = 13, 3.93

# %% right="oddest"
gaps = (adelie - adelie.mean()).to_numpy()
squares = (gaps @ np.linalg.inv(gaps.T @ gaps / len(gaps)) * gaps).sum(axis=1)
oddest_bird, oddest_distance = adelie.index[squares.argmax()], round(squares.max() ** 0.5, 2)

# %% wrong="three_claims" says="may pass 1"
claim_a, claim_b, claim_c = "d", "a", "b"

# %% wrong="three_claims" says="these are single values"
claim_a, claim_b, claim_c = "c", "c", "b"

# %% right="three_claims"
claim_a, claim_b, claim_c = "C", "(a)", "b."

# %% wrong="best_mass" says="plain mean"
def best_mass(readings, deviations):
    return sum(readings) / len(readings)


# %% wrong="best_mass" says="not by σ"
def best_mass(readings, deviations):
    return sum(x / s for x, s in zip(readings, deviations)) / sum(1 / s for s in deviations)


# %% right="best_mass"
import numpy as np


def best_mass(readings, deviations):
    tries = np.arange(min(readings), max(readings) + 0.005, 0.005)
    return tries[(((tries[:, None] - readings) / deviations) ** 2).sum(axis=1).argmin()]
