# %% wrong="tally" says="need not pass 0.5"
def tally(opinions, weights, soft):
    return weights @ (opinions if soft else opinions > 0.5)


# %% wrong="tally" says="whole weight to the favourite"
def tally(opinions, weights, soft):
    return weights @ opinions


# %% right="tally"
def tally(opinions, weights, soft):
    sums = [0] * len(opinions[0])
    for row, weight in zip(opinions.tolist(), weights):
        for c, p in enumerate(row):
            sums[c] += weight * (p if soft else c == row.index(max(row)))
    return sums


# %% wrong="closure" says="1, 2 or 3"
lab_to_close, score_without = 0, 0.933

# %% wrong="closure" says="from 0 to 1"
lab_to_close, score_without = 1, 93.3

# %% right="closure"
from sklearn import ensemble

pair_scores = {}
for closed in ("lab 1", "lab 2", "lab 3"):
    pair = ensemble.VotingClassifier([lab for lab in laboratories if lab[0] != closed], voting="soft")
    pair_scores[closed[-1]] = round(cross_val_score(pair, wine, grape, cv=5).mean(), 3)
lab_to_close = max(pair_scores, key=pair_scores.get)
score_without = pair_scores[lab_to_close]

# %% wrong="gate" says="take exp"
share_of_a, mixture_rock, credit_of_a = score_a / (score_a + score_b), ..., ...

# %% wrong="gate" says="probabilities of sky"
import math

share_of_a = 1 / (1 + math.exp(score_b - score_a))
mixture_rock = share_of_a * rock_a + (1 - share_of_a) * rock_b
credit_of_a = share_of_a * rock_a / mixture_rock

# %% right="gate"
import math

kept_share = round(1 / (1 + math.exp(score_b - score_a)), 4)
kept_rock = round(rock_b + kept_share * (rock_a - rock_b), 4)
share_of_a, mixture_rock = round(kept_share, 3), round(kept_rock, 3)
credit_of_a = round(round(kept_share * (1 - rock_a), 4) / (1 - kept_rock), 3)

# %% wrong="blend" says="do not divide by the number of experts"
import numpy as np


def blend(scores, opinions):
    return np.exp(scores) / np.exp(scores).sum() / len(scores) @ opinions


# %% wrong="blend" says="and then add"
import numpy as np


def blend(scores, opinions):
    return np.exp(scores) / np.exp(scores.sum()) @ opinions


# %% right="blend"
import numpy as np


def blend(scores, opinions):
    mixed = sum(np.exp(score - max(scores)) * row for score, row in zip(scores, opinions))
    return list(mixed / mixed.sum())


# %% wrong="tree_opinion" says="Every branch has a share"
def tree_opinion(node):
    return tree_opinion(max(node, key=lambda pair: pair[0])[1]) if isinstance(node, list) else node


# %% wrong="tree_opinion" says="a softmax of its own"
import math


def tree_opinion(node):
    def leaves(node, score):
        if not isinstance(node, list):
            return [(math.exp(score), node)]
        return [leaf for own, child in node for leaf in leaves(child, score + own)]

    return sum(w * p for w, p in leaves(node, 0)) / sum(w for w, _ in leaves(node, 0))


# %% right="tree_opinion"
import math


def tree_opinion(node):
    waiting, rock = [(1, node)], 0
    while waiting:
        share, here = waiting.pop()
        if isinstance(here, float):
            rock += share * here
        else:
            total = sum(math.exp(score) for score, _ in here)
            waiting += [(share * math.exp(score) / total, child) for score, child in here]
    return rock


# %% wrong="three_committees" says="worse than every member"
committee_a, committee_b, committee_c = "a", "d", "a"

# %% wrong="three_committees" says="credit is relative"
committee_a, committee_b, committee_c = "b", "d", "b"

# %% right="three_committees"
committee_a, committee_b, committee_c = "B", "(d)", "a "
