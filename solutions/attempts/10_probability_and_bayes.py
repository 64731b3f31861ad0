# %% wrong="bolts" says="Turn the bar round"
p_faulty = old_share * old_faults + (1 - old_share) * new_faults
p_old_given_faulty = old_faults

# %% wrong="bolts" says="leaves out the priors"
p_faulty = (old_faults + new_faults) / 2
p_old_given_faulty = old_faults / (old_faults + new_faults)

# %% right="bolts"
p_faulty = round(new_faults + old_share * (old_faults - new_faults), 3)
p_old_given_faulty = round(old_share * old_faults / p_faulty, 3)

# %% wrong="my_posterior" says="Those are the joints"
def my_posterior(likelihoods, priors):
    return [a * b for a, b in zip(likelihoods, priors)]


# %% wrong="my_posterior" says="ZeroDivisionError"
def my_posterior(likelihoods, priors):
    joints = [a * b for a, b in zip(likelihoods, priors)]
    return [joint / sum(joints) for joint in joints]


# %% right="my_posterior"
import numpy as np


def my_posterior(likelihoods, priors):
    evidence = np.dot(likelihoods, priors)
    return np.array(priors) * (np.array(likelihoods) / evidence if evidence else 1)


# %% wrong="price_decisions" says="not of the decision"
def price_decisions(posterior, costs):
    return [p * sum(row[i] for row in costs) for i, p in enumerate(posterior)]


# %% wrong="price_decisions" says="not to a true class"
def price_decisions(posterior, costs):
    return [p * sum(row) for p, row in zip(posterior, costs)]


# %% right="price_decisions"
import numpy as np


def price_decisions(posterior, costs):
    return np.transpose(costs) @ posterior


# %% wrong="high_street" says="wrong way round"
in_clinic, in_high_street = 0.763, 0.996

# %% wrong="high_street" says="that is the prior"
in_clinic, in_high_street = 0.763, 0.02

# %% right="high_street"
counted = HistogramBayesClassifier(bins=12).fit(X_train[["mean_texture"]], y_train)
benign, malignant = counted.counts_[(counted.bin_edges_[0] <= 23).sum() - 1]
in_clinic = malignant / (benign + malignant)
odds = (malignant / (y_train == "malignant").sum() * 0.02) / (benign / (y_train == "benign").sum() * 0.98)
in_high_street = odds / (1 + odds)

# %% wrong="three_arguments" says="add up to the evidence"
argument_a, argument_b, argument_c = "b", "b", "a"

# %% wrong="three_arguments" says="quicker to reject"
argument_a, argument_b, argument_c = "b", "d", "d"

# %% right="three_arguments"
argument_a, argument_b, argument_c = "B", "(d)", "a."

# %% wrong="worth_of_looking" says="Subtract it from the cost without"
import numpy as np


def worth_of_looking(joint, costs):
    return (np.array(joint) @ costs).min(axis=1).sum()


# %% wrong="worth_of_looking" says="how often it comes up"
import numpy as np


def worth_of_looking(joint, costs):
    prices = [min(np.array(row) / sum(row) @ costs) for row in joint if sum(row)]
    return min(np.sum(joint, axis=0) @ costs) - np.mean(prices)


# %% right="worth_of_looking"
def worth_of_looking(joint, costs):
    def lowest(beliefs):
        return min(sum(p * cost for p, cost in zip(beliefs, column)) for column in zip(*costs))

    after = sum(sum(row) * lowest([p / sum(row) for p in row]) for row in joint if sum(row))
    return lowest([sum(column) for column in zip(*joint)]) - after
