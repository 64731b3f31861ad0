# %% wrong="pick" says="total of all the weights so far"
def pick(weights, u):
    for j in range(len(weights)):
        if u < sum(weights[max(0, j - 1) : j + 1]):
            return j
    return len(weights) - 1


# %% wrong="pick" says="first stretch"
def pick(weights, u):
    for j, weight in enumerate(weights):
        if u > weight:
            return j
    return len(weights) - 1


# %% right="pick"
import numpy as np


def pick(weights, u):
    return (np.cumsum(weights) < u).sum()


# %% wrong="mixture_density" says="by its weight"
from math import exp, pi, sqrt


def mixture_density(x, weights, means, deviations):
    return sum(exp(-(((x - m) / s) ** 2) / 2) / (s * sqrt(2 * pi)) for m, s in zip(means, deviations))


# %% wrong="mixture_density" says="its own σ"
from math import exp, pi, sqrt


def mixture_density(x, weights, means, deviations):
    return sum(w * exp(-(((x - m) / s) ** 2) / 2) / sqrt(2 * pi) for w, m, s in zip(weights, means, deviations))


# %% right="mixture_density"
import numpy as np


def mixture_density(x, weights, means, deviations):
    variances = np.square(deviations)
    return np.dot(weights, np.exp(-((x - np.array(means)) ** 2) / (2 * variances)) / np.sqrt(2 * np.pi * variances))


# %% wrong="own_mixture" says="The weights are the priors"
from statistics import NormalDist

tall = [NormalDist(m, s).pdf(own_x) for m, s in zip(own_means, own_sigmas)]
own_density, own_responsibility = sum(tall), tall[0] / sum(tall)

# %% wrong="own_mixture" says="do not cancel"
from math import exp

parts = [w * exp(-(((own_x - m) / s) ** 2) / 2) for w, m, s in zip(own_weights, own_means, own_sigmas)]
own_density, own_responsibility = ..., parts[0] / sum(parts)

# %% right="own_mixture"
from statistics import NormalDist

parts = [round(w * round(NormalDist(m, s).pdf(own_x), 5), 5) for w, m, s in zip(own_weights, own_means, own_sigmas)]
own_density, own_responsibility = round(sum(parts), 4), round(parts[0] / sum(parts), 3)

# %% wrong="flipper_mixture" says="three species"
best_k, long_weight = 3, 0.36

# %% wrong="flipper_mixture" says="smaller mean"
best_k, long_weight = 2, 0.61

# %% right="flipper_mixture"
best_k, long_weight = "2", 0.39

# %% wrong="three_claims" says="averages densities"
claim_a, claim_b, claim_c = "a", "c", "d"

# %% wrong="three_claims" says="learnt too"
claim_a, claim_b, claim_c = "b", "b", "d"

# %% right="three_claims"
claim_a, claim_b, claim_c = "B", "(c)", " d"

# %% wrong="forecast" says="mean wait overall"
def forecast(eruption, weights, means, deviations):
    return sum(weight * mean[1] for weight, mean in zip(weights, means))


# %% wrong="forecast" says="likeliest component alone"
from course_lib import gaussian_pdf


def forecast(eruption, weights, means, deviations):
    joint = [w * gaussian_pdf(eruption, m[0], s[0] ** 2) for w, m, s in zip(weights, means, deviations)]
    return means[joint.index(max(joint))][1]


# %% right="forecast"
import numpy as np


def forecast(eruption, weights, means, deviations):
    (lengths, waits), sigmas = np.transpose(means), np.array(deviations)[:, 0]
    return np.average(waits, weights=weights / sigmas * np.exp(-(((eruption - lengths) / sigmas) ** 2) / 2))
