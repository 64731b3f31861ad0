"""Any algorithm on any table, for a question from the floor."""

from collections.abc import Callable
from typing import Any

import pandas as pd
from sklearn.base import is_classifier, is_regressor

import course_lib as cl
from course_lib.datasets import table_names
from course_lib.errors import UserError
from course_lib.own_tables import parse_table
from course_lib.player import Stepper
from course_lib.spreadsheets import read_sheet
from course_lib.steppers.explore import STEPPERS

MOST_CLASSES = 20
# Where an estimator's own defaults would be too much for a hall to follow.
SETTINGS: dict[str, Callable[[], dict[str, Any]]] = {
    "DecisionTreeClassifier": lambda: {"max_depth": 3},
    "DecisionTreeRegressor": lambda: {"max_depth": 3},
    "AdaBoostClassifier": lambda: {"n_estimators": 10},
    "RandomForestClassifier": lambda: {"n_estimators": 10},
    "GaussianMixture": lambda: {"n_components": 2},
    "KMeans": lambda: {"n_clusters": 3},
    "VotingClassifier": lambda: {
        "estimators": [
            ("tree", cl.DecisionTreeClassifier(max_depth=3)),
            ("Bayes", cl.GaussianNB()),
            ("neighbours", cl.KNeighborsClassifier(3)),
        ]
    },
}


def new_model(name: str) -> Any:
    return getattr(cl, name)(**SETTINGS.get(name, dict)())


def choices() -> dict[str, Any]:
    """What the page offers."""
    models = {name: new_model(name) for name in STEPPERS}
    targets = {
        name: "class" if is_classifier(m) else "number" if is_regressor(m) else ""
        for name, m in models.items()
    }
    return {"algorithms": list(targets.items()), "tables": table_names()}


class Playground:
    """Holds the table that was last chosen."""

    def __init__(self) -> None:
        self._table, self._problems = pd.DataFrame(), dict[str, str]()

    def use_built_in(self, name: str) -> dict[str, Any]:
        return self._use(cl.load_table(name), {})

    def use_points(self, points: list[list[Any]]) -> dict[str, Any]:
        if len(points) < 2:
            raise UserError("Click in some points first.")
        return self._use(pd.DataFrame(points, columns=["x", "y", "class"]), {})

    def use_file(self, name: str, content: bytes) -> dict[str, Any]:
        return self._use(*parse_table(read_sheet(name, content)))

    def _use(self, table: pd.DataFrame, problems: dict[str, str]) -> dict[str, Any]:
        self._table, self._problems = table, problems
        columns = [
            {
                "name": name,
                "numeric": column.dtype.kind in "fi",
                "usable": name not in problems and not _names_the_rows(column),
            }
            for name, column in table.items()
        ]
        return {"rows": len(table), "columns": columns, "problems": list(problems.values())}

    def stepper(self, algorithm: str, features: list[str], target: str | None) -> Stepper:
        model = new_model(algorithm)
        supervised = is_classifier(model) or is_regressor(model)
        features = [name for name in features if not supervised or name != target]
        for name in [*features, *[target] * supervised]:
            if name in self._problems or name not in self._table:
                raise UserError(self._problems.get(str(name), "Choose the data again."))
        if not features:
            raise UserError("Tick at least one column to learn from.")
        if not supervised:
            return cl.explore(model, self._table[features])
        table = self._table.dropna(subset=[target])
        y = table[target]
        if is_regressor(model) and y.dtype.kind not in "fi":
            raise UserError(f"{algorithm} predicts a number, but {target} holds text.")
        if is_classifier(model):
            if not 2 <= y.nunique() <= MOST_CLASSES:
                raise UserError(
                    f"A classifier here needs 2 to {MOST_CLASSES} classes, and {target} has {y.nunique()} values."
                )
            y = y.map("{:g}".format) if y.dtype.kind == "f" else y
        return cl.explore(model, table[features], y)


def _names_the_rows(column: pd.Series) -> bool:
    if column.dtype.kind in "fi":
        return column.tolist() == list(range(1, len(column) + 1))
    return column.is_unique
