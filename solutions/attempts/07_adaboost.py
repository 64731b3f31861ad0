# %% wrong="your_round" says="counts the mistakes"
my_error, my_alpha, new_weight_of_a = 0.333, 0.347, 0.1

# %% wrong="your_round" says="divide by Z"
import math

my_error = sum(missed_pair)
my_alpha = math.log((1 - my_error) / my_error) / 2
new_weight_of_a = missed_pair[0] * math.exp(my_alpha)

# %% right="your_round"
import math

my_error = my_round.weight[my_round["class"] != my_round["stump says"]].sum()
my_alpha = round(0.5 * math.log((1 - my_error) / my_error), 3)
grow, shrink = round(math.exp(my_alpha), 3), round(math.exp(-my_alpha), 3)
new_weight_of_a = round(my_round.weight["A"] * grow / round(my_error * grow + (1 - my_error) * shrink, 3), 3)

# %% wrong="my_reweight" says="Divide by the total"
import numpy as np


def my_reweight(weights, wrong, alpha):
    return weights * np.exp(np.where(wrong, alpha, -alpha))


# %% wrong="my_reweight" says="must shrink too"
import numpy as np


def my_reweight(weights, wrong, alpha):
    weights[wrong] *= np.exp(alpha)
    return weights / weights.sum()


# %% wrong="my_reweight" says="remember the earlier rounds"
import numpy as np


def my_reweight(weights, wrong, alpha):
    factors = np.exp(np.where(wrong, alpha, -alpha))
    return factors / factors.sum()


# %% right="my_reweight"
import math


def my_reweight(weights, wrong, alpha):
    grown = [w * math.exp(2 * alpha) if missed else w for w, missed in zip(weights, wrong)]
    return [w / sum(grown) for w in grown]


# %% wrong="my_say" says="do not average"
import numpy as np


def my_say(weights, wrong):
    error = (wrong * weights).mean()
    return np.log((1 - error) / error) / 2


# %% wrong="my_say" says="right rows for the wrong ones"
import numpy as np


def my_say(weights, wrong):
    error = weights[~wrong].sum()
    return np.log((1 - error) / error) / 2


# %% right="my_say"
import numpy as np


def my_say(weights, wrong):
    return np.arctanh(1 - 2 * (weights @ wrong))


# %% wrong="hard_cases" says="after 200 rounds"
largest_weight, rows_holding_half = 0.066, 15

# %% wrong="hard_cases" says="just under half"
largest_weight, rows_holding_half = 0.076, 15

# %% right="hard_cases"
fifty = AdaBoostClassifier(n_estimators=50).fit(X_train, y_train)
unscaled = np.exp(-fifty.margins(X_train, y_train) * fifty.alphas_.sum())
ranked = sorted(unscaled / unscaled.sum(), reverse=True)
largest_weight, rows_holding_half = ranked[0], next(i for i in range(398) if sum(ranked[:i]) > 0.5)

# %% wrong="three_claims" says="their weights have changed"
claim_a, claim_b, claim_c = "a", "a", "b"

# %% wrong="three_claims" says="total of the says"
claim_a, claim_b, claim_c = "c", "b", "b"

# %% right="three_claims"
claim_a, claim_b, claim_c = "C", "(a)", " b"

# %% wrong="capped_weights" says="before you rescale"
import numpy as np


def capped_weights(alphas, answers, labels):
    weights = np.exp(-labels * (alphas @ answers))
    return np.minimum(1, weights / weights.sum())


# %% wrong="capped_weights" says="not in every round"
import numpy as np


def capped_weights(alphas, answers, labels):
    weights = np.ones(len(labels))
    for alpha, said in zip(alphas, answers):
        weights = np.minimum(1, weights * np.exp(-alpha * said * labels))
    return weights / weights.sum()


# %% right="capped_weights"
import math


def capped_weights(alphas, answers, labels):
    scores = [sum(alpha * said[i] for alpha, said in zip(alphas, answers)) for i in range(len(labels))]
    weights = [math.exp(-y * score) if y * score > 0 else 1 for y, score in zip(labels, scores)]
    return [weight / sum(weights) for weight in weights]
