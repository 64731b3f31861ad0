# %% wrong="prepare" says="training median too"
def prepare(train, new):
    train, new = train.fillna(train.median()), new.fillna(new.median())
    return [(table - train.mean()) / train.std(ddof=0) for table in (train, new)]


# %% wrong="prepare" says="gaps in both tables"
def prepare(train, new):
    return [(table.fillna(train.median()) - train.mean()) / train.std(ddof=0) for table in (train, new)]


# %% right="prepare"
from sklearn.impute import SimpleImputer
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def prepare(train, new):
    steps = make_pipeline(SimpleImputer(strategy="median"), StandardScaler())
    return steps.fit_transform(train), steps.transform(new)


# %% wrong="my_gap" says="ddof=1"
import numpy as np


def my_gap(a, b):
    gaps = np.subtract(a, b)
    return gaps.mean(), gaps.std() / len(a) ** 0.5


# %% wrong="my_gap" says="spread of the gaps"
import numpy as np


def my_gap(a, b):
    return np.mean(a) - np.mean(b), np.sqrt((np.var(a, ddof=1) + np.var(b, ddof=1)) / len(a))


# %% right="my_gap"
import statistics


def my_gap(a, b):
    gaps = [x - y for x, y in zip(a, b)]
    return [statistics.mean(gaps), statistics.stdev(gaps) / len(gaps) ** 0.5]


# %% wrong="within_group" says="not from new"
def within_group(train, new, group):
    return new.drop(columns=group) - new.groupby(group).transform("mean")


# %% wrong="within_group" says="A group that train lacks"
def within_group(train, new, group):
    return new.drop(columns=group) - train.groupby(group).mean().reindex(new[group]).to_numpy()


# %% right="within_group"
def within_group(train, new, group):
    result = new.drop(columns=group)
    for column in result:
        usual = new[group].map(train.groupby(group)[column].mean())
        result[column] -= usual.fillna(train[column].mean())
    return result


# %% wrong="three_reports" says="also made the choice"
report_a, report_b, report_c = "a", "c", "a"

# %% wrong="three_reports" says="Look at the gaps"
report_a, report_b, report_c = "b", "c", "b"

# %% right="three_reports"
report_a, report_b, report_c = "B", "C", "A"

# %% wrong="predict_sex" says="below 0.65"
def predict_sex(train, new):
    return final_model.predict(features(new).fillna(features(train).median()))


# %% wrong="predict_sex" says="below 0.81"
from course_lib import KNeighborsClassifier


def predict_sex(train, new):
    train = train.dropna()
    model = KNeighborsClassifier(25).fit(features(train), train["sex"])
    return model.predict(features(new).fillna(features(train).median()))


# %% wrong="predict_sex" says="each new row needs"
from course_lib import RandomForestClassifier


def predict_sex(train, new):
    train = train.dropna()
    return RandomForestClassifier(random_state=0).fit(features(train), train["sex"]).predict(features(new.dropna()))


# %% right="predict_sex"
import pandas as pd
from sklearn.impute import SimpleImputer
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler


def predict_sex(train, new):
    train = train[train["sex"].notna()]
    model = make_pipeline(SimpleImputer(), StandardScaler(), LogisticRegression())
    return pd.Series(model.fit(features(train), train["sex"]).predict(features(new)))
