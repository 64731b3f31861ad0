# %% wrong="my_out_of_bag" says="not by all of them"
def my_out_of_bag(predictions, counts):
    return (predictions * (counts == 0)).mean(axis=0)


# %% wrong="my_out_of_bag" says="did see the row"
def my_out_of_bag(predictions, counts):
    return (predictions * counts).sum(axis=0) / counts.sum(axis=0)


# %% right="my_out_of_bag"
def my_out_of_bag(predictions, counts):
    means = []
    for i in range(len(counts[0])):
        judges = [said[i] for said, drawn in zip(predictions, counts) if not drawn[i]]
        means.append(sum(judges) / len(judges))
    return means


# %% wrong="my_vote" says="median"
import numpy as np


def my_vote(ballots):
    return np.median(ballots, axis=0)


# %% wrong="my_vote" says="In a tie"
from collections import Counter


def my_vote(ballots):
    return [Counter(column).most_common(1)[0][0] for column in ballots.T]


# %% right="my_vote"
def my_vote(ballots):
    return [max(sorted(column), key=column.count) for column in ballots.T.tolist()]


# %% wrong="your_ensemble" says="full-sized bag"
chance_left_out = (1 - 1 / plan["rows"]) ** plan["rows"]
variance_of_mean = ...

# %% wrong="your_ensemble" says="independent members"
chance_left_out = (1 - 1 / plan["rows"]) ** plan["draws per bag"]
variance_of_mean = plan["variance of a member"] / plan["members"]

# %% right="your_ensemble"
n, m, b, var, rho = plan.values()
chance_left_out = f"{(n - 1) ** m / n**m:.3f}"
variance_of_mean = (b * var + b * (b - 1) * rho * var) / b**2

# %% wrong="doubtful_wine" says="training error"
wines_wrong, doubtful_wine = 0, 83

# %% wrong="doubtful_wine" says="not the share itself"
wines_wrong, doubtful_wine = 3, 0.375

# %% right="doubtful_wine"
woods = RandomForestClassifier(300, oob_score=True, random_state=0).fit(wines, variety)
support = pd.DataFrame(woods.oob_decision_function_, columns=woods.classes_)
wines_wrong = (support.idxmax(axis=1) != variety).sum()
doubtful_wine = min(range(178), key=lambda i: support.loc[i, variety[i]])

# %% wrong="proximities" says="Divide by the number of trees"
def proximities(leaves):
    return [[(a == b).sum() for b in leaves.T] for a in leaves.T]


# %% wrong="proximities" says="trees with trees"
def proximities(leaves):
    return [[(a == b).mean() for b in leaves] for a in leaves]


# %% right="proximities"
def proximities(leaves):
    rows = range(len(leaves[0]))
    return [[sum(tree[i] == tree[j] for tree in leaves) / len(leaves) for j in rows] for i in rows]


# %% wrong="three_claims" says="did see the row"
claim_a, claim_b, claim_c = "d", "d", "c"

# %% wrong="three_claims" says="private term"
claim_a, claim_b, claim_c = "b", "d", "a"

# %% right="three_claims"
claim_a, claim_b, claim_c = "B", "(d)", "c."
