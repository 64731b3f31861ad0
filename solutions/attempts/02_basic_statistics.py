# %% wrong="journeys" says="sort the times"
six_median = (six_times[2] + six_times[3]) / 2
six_variance = six_sd = ...

# %% wrong="journeys" says="you divided by n − 1"
import statistics

six_median, six_variance, six_sd = statistics.median(six_times), statistics.variance(six_times), statistics.stdev(six_times)

# %% wrong="journeys" says="sum of the squares"
six_median = six_sd = ...
six_variance = sum((time - sum(six_times) / 6) ** 2 for time in six_times)

# %% right="journeys"
import statistics

six_median = str(statistics.median(six_times))
six_variance = sum(time * time for time in six_times) / 6 - (sum(six_times) / 6) ** 2
six_sd = round(statistics.pstdev(six_times), 2)


# %% wrong="my_variance" says="print the centre"
def my_variance(values):
    return sum((value - sum(values) // len(values)) ** 2 for value in values) / len(values)


# %% wrong="my_variance" says="sum of the squares"
def my_variance(values):
    return sum((value - sum(values) / len(values)) ** 2 for value in values)


# %% wrong="my_variance" says="barred"
import numpy as np


def my_variance(values):
    return np.var(values)


# %% right="my_variance"
import numpy as np


def my_variance(values):
    return np.mean(np.square(values)) - np.mean(values) ** 2


# %% wrong="my_covariance" says="n − 1"
import numpy as np


def my_covariance(x, y):
    return (x - np.mean(x)) @ (y - np.mean(y)) / (len(x) - 1)


# %% wrong="my_covariance" says="Keep the signs"
import numpy as np


def my_covariance(x, y):
    return np.mean(abs(x - np.mean(x)) * abs(y - np.mean(y)))


# %% right="my_covariance"
import numpy as np


def my_covariance(x, y):
    return np.mean(np.multiply(x, y)) - np.mean(x) * np.mean(y)


# %% wrong="gentoo" says="all three species"
gentoo_column, gentoo_r = "flipper_length_mm", 0.871

# %% wrong="gentoo" says="with itself"
gentoo_column, gentoo_r = "body_mass_g", 1.0

# %% right="gentoo"
kept = sizes[penguins.species == "Gentoo"]
gentoo_r, gentoo_column = max((round(correlation(kept[c], kept.body_mass_g), 3), c) for c in kept.columns[:3])

# %% wrong="three_claims" says="needs an order"
claim_a, claim_b, claim_c = "b", "d", "a"

# %% wrong="three_claims" says="Variance is an area"
claim_a, claim_b, claim_c = "c", "a", "a"

# %% right="three_claims"
claim_a, claim_b, claim_c = "C", "(d)", "a."

# %% wrong="combined_variance" says="within the groups"
import numpy as np


def combined_variance(counts, means, variances):
    return np.average(variances, weights=counts)


# %% wrong="combined_variance" says="weight by share"
import numpy as np


def combined_variance(counts, means, variances):
    return np.mean(variances) + np.var(means)


# %% right="combined_variance"
import numpy as np


def combined_variance(counts, means, variances):
    return np.average(variances, weights=counts) + np.cov(means, fweights=counts, ddof=0)
