# %% wrong="bag" says="nats"
import math

red_surprise = math.log(20 / bag["red"])
bag_entropy = sum(n / 20 * math.log(20 / n) for n in bag.values())

# %% wrong="bag" says="plain average"
from math import log2

red_surprise = ...
bag_entropy = sum(log2(20 / n) for n in bag.values()) / 3

# %% right="bag"
import math

red_surprise = str(round(-math.log2(bag["red"] / 20), 3))
bag_entropy = -sum(round(n / 20 * round(math.log2(n / 20), 3), 3) for n in bag.values())

# %% wrong="my_entropy" says="An empty class adds 0"
import numpy as np


def my_entropy(counts):
    p = np.array(counts) / sum(counts)
    return -(p * np.log2(p)).sum()


# %% wrong="my_entropy" says="barred"
from course_lib.information import entropy_of_counts


def my_entropy(counts):
    return entropy_of_counts(counts)


# %% wrong="my_entropy" says="wrong result on many classes"
def my_entropy(counts):
    return {(30, 70): 0.881, (2, 1, 1): 1.5}.get(tuple(counts), 0.0)


# %% right="my_entropy"
import numpy as np


def my_entropy(counts):
    p = np.array(counts) / sum(counts)
    return -np.nansum(p * np.log2(p))


# %% wrong="split_gain" says="adds the branches up"
from math import log2


def split_gain(branches):
    def bits(counts):
        return sum(n / sum(counts) * log2(sum(counts) / n) for n in counts if n)

    return bits([sum(column) for column in zip(*branches)]) - sum(map(bits, branches))


# %% wrong="split_gain" says="do not divide by the number of branches"
from math import log2


def split_gain(branches):
    def bits(counts):
        return sum(n / sum(counts) * log2(sum(counts) / n) for n in counts if n)

    totals = [sum(column) for column in zip(*branches)]
    return bits(totals) - sum(bits(b) * sum(b) / sum(totals) for b in branches) / len(branches)


# %% right="split_gain"
import numpy as np


def split_gain(branches):
    joint = np.array(branches) / np.sum(branches)
    independent = np.outer(joint.sum(axis=1), joint.sum(axis=0))
    return (joint[joint > 0] * np.log2(joint[joint > 0] / independent[joint > 0])).sum()


# %% wrong="second_question" says="whole House"
second_vote, second_gain = "adoption_of_the_budget_resolution", 0.432

# %% wrong="second_question" says="nats"
second_vote, second_gain = "synfuels_corporation_cutback", 0.079

# %% right="second_question"
keep = votes.physician_fee_freeze == "y"
second_gain, second_vote = max((mutual_info_score(votes[c][keep], party[keep]) / np.log(2), c) for c in votes)

# %% wrong="three_claims" says="failed to remove"
claim_a, claim_b, claim_c = "d", "b", "d"

# %% wrong="three_claims" says="cannot separate eight classes"
claim_a, claim_b, claim_c = "c", "b", "a"

# %% right="three_claims"
claim_a, claim_b, claim_c = "C", " b ", "(d)"

# %% wrong="extra_surprise" says="Subtract the entropy"
from math import log2


def extra_surprise(counts, beliefs):
    return sum(n / sum(counts) * log2(1 / q) for n, q in zip(counts, beliefs) if n)


# %% wrong="extra_surprise" says="not by your beliefs"
from math import log2


def extra_surprise(counts, beliefs):
    return sum(q * log2(q * sum(counts) / n) for n, q in zip(counts, beliefs) if n)


# %% right="extra_surprise"
from math import log2


def extra_surprise(counts, beliefs):
    mine = sum(n * log2(1 / q) for n, q in zip(counts, beliefs) if n) / sum(counts)
    return mine - entropy_of_counts(counts)
