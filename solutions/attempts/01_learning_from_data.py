# %% wrong="visits" says="by its sign"
second_score = ...
final_w = [w + x for w, x in zip(start_w, second_row)]
final_b = start_b + 1

# %% wrong="visits" says="already right"
second_score = ...
final_w = [w + first - second for w, first, second in zip(start_w, first_row, second_row)]
final_b = start_b

# %% right="visits"
import numpy as np

second_score = float(np.array(start_w) @ second_row + start_b)
final_w, final_b = tuple(np.array(start_w) - second_row), str(start_b - 1)


# %% wrong="visit" says="exactly 0"
def visit(w, b, x, y):
    return (w + y * x, b + y) if y * (w @ x + b) < 0 else (w, b)


# %% wrong="visit" says="already right"
def visit(w, b, x, y):
    return w + y * x, b + y


# %% right="visit"
def visit(w, b, x, y):
    score = b + sum(weight * value for weight, value in zip(w, x))
    if score == 0 or (score > 0) != (y == 1):
        w += x * y
        b += y
    return [list(w), b]


# %% wrong="balanced_accuracy" says="plain accuracy"
def balanced_accuracy(truth, guesses):
    return sum(a == b for a, b in zip(truth, guesses)) / len(truth)


# %% wrong="balanced_accuracy" says="precisions"
def balanced_accuracy(truth, guesses):
    found = [a for a, b in zip(truth, guesses) if a == b]
    return sum(found.count(c) / max(1, guesses.count(c)) for c in set(truth)) / len(set(truth))


# %% right="balanced_accuracy"
import pandas as pd


def balanced_accuracy(truth, guesses):
    table = pd.DataFrame({"truth": truth, "guess": guesses})
    return (table.truth == table.guess).groupby(table.truth).mean().mean()


# %% wrong="split_rows" says="earlier and later"
def split_rows(folds, hidden):
    rows = range(len(folds))
    return [row for row in rows if folds[row] < hidden], [row for row in rows if folds[row] == hidden]


# %% wrong="split_rows" says="not their fold numbers"
def split_rows(folds, hidden):
    return [fold for fold in folds if fold != hidden], [i for i, fold in enumerate(folds) if fold == hidden]


# %% right="split_rows"
import numpy as np


def split_rows(folds, hidden):
    rows, mask = np.arange(len(folds)), np.array(folds) == hidden
    return rows[~mask], rows[mask]


# %% wrong="best_pair" says="two column names"
best_pair, best_mean = measures, 0.988

# %% wrong="best_pair" says="from 0 to 1"
best_pair, best_mean = ["bill_length_mm", "flipper_length_mm"], 95.3

# %% right="best_pair"
pair_means = {}
for i, one in enumerate(measures):
    for other in measures[:i]:
        candidate = make_pipeline(StandardScaler(), svm.LinearSVC())
        pair_means[one, other] = cross_val_score(candidate, penguins[[one, other]], penguins.species).mean()
best_pair = max(pair_means, key=pair_means.get)
best_mean = round(pair_means[best_pair], 3)

# %% wrong="three_reports" says="treats overfitting"
report_a, report_b, report_c = "a", "c", "d"

# %% wrong="three_reports" says="how often the row is hidden"
report_a, report_b, report_c = "b", "c", "a"

# %% right="three_reports"
report_a, report_b, report_c = "B", "(c)", " d"
