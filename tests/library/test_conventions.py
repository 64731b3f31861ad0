"""What holds for every estimator."""

import dataclasses
import os
import subprocess
import sys

import numpy as np
import pandas as pd
import pytest
from numpy.testing import assert_allclose, assert_array_equal
from sklearn.base import clone, is_classifier
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import FunctionTransformer
from sklearn.utils.estimator_checks import check_estimator

import course_lib as cl
from tests.library.models import every_model, name_of, outputs, table

each_model = pytest.mark.parametrize("model", every_model(), ids=name_of)

ANY_CATEGORY = {
    "check_dtype_object": "any hashable value is a category, so a dict fails with pandas' own words"
}
EXCEPTIONS = {
    "CategoricalNB": ANY_CATEGORY,
    "ID3Classifier": ANY_CATEGORY | {"check_estimators_nan_inf": "infinity is a category like any other"},
}


@pytest.mark.filterwarnings("ignore")
@pytest.mark.parametrize("model", [m for m in every_model() if name_of(m) != "CoinMixture"], ids=name_of)
def test_check_estimator(model):
    """CoinMixture is left out: it takes exactly two columns of counts, which the checks never give."""
    results = check_estimator(model, expected_failed_checks=EXCEPTIONS.get(name_of(model)), on_fail=None)
    assert {r["check_name"]: str(r["exception"])[:300] for r in results if r["status"] == "failed"} == {}


@each_model
def test_steps_are_frozen_and_end_where_fit_does(model):
    X, y = table(90)
    stepped, seen = clone(model), []
    for step in stepped.steps(X, y):
        arrays = [value for value in vars(step).values() if isinstance(value, np.ndarray)]
        seen += [(array, array.copy()) for array in arrays]
        assert not any(array.flags.writeable for array in arrays)
    with pytest.raises(dataclasses.FrozenInstanceError):
        step.phase = "changed"
    for array, as_yielded in seen:
        assert_array_equal(array, as_yielded)
    assert_array_equal(outputs(stepped, X), outputs(clone(model).fit(X, y), X))


@each_model
def test_frames_lists_and_text_labels_give_the_same(model):
    X, y = table(90)
    expected = outputs(clone(model).fit(X, y), X)
    frame = pd.DataFrame(X, columns=["a", "b"], index=np.arange(90)[::-1])
    assert_allclose(outputs(clone(model).fit(X.tolist(), y.tolist()), X.tolist()), expected)
    assert_allclose(outputs(clone(model).fit(frame, pd.Series(y, frame.index)), frame), expected)
    with pytest.raises(ValueError, match="feature names"):
        outputs(clone(model).fit(frame, y), frame[["b", "a"]])
    if is_classifier(model):
        names = np.array(["ant", "bee", "cow"])
        assert_array_equal(
            clone(model).fit(frame, pd.Series(names[y])).predict(frame),
            names[clone(model).fit(X, y).predict(X)],
        )


@each_model
def test_works_in_a_pipeline_and_a_grid_search(model):
    X, y = table(60)
    parameter, value = list(model.get_params().items())[-1]
    search = GridSearchCV(
        make_pipeline(FunctionTransformer(), model),
        {f"{name_of(model).lower()}__{parameter}": [value]},
        scoring=None if hasattr(model, "score") else lambda *_: 0,
        cv=2,
        error_score="raise",
    )
    assert_array_equal(outputs(search.fit(X, y).best_estimator_, X), outputs(clone(model).fit(X, y), X))


def results_under(tmp_path, n_rows, **environment):
    path = tmp_path / f"{'-'.join(environment.values())}.npy"
    script = (
        "import sys, numpy as np; from tests.library.models import *; X, y = table(int(sys.argv[2]));"
        "np.save(sys.argv[1], np.concatenate([outputs(m.fit(X, y), X).ravel() for m in every_model()]))"
    )
    subprocess.run(
        [sys.executable, "-c", script, path, str(n_rows)], env=os.environ | environment, check=True
    )
    return np.load(path)


def test_same_results_with_the_jit_off(tmp_path):
    assert_allclose(*(results_under(tmp_path, 150, NUMBA_DISABLE_JIT=off) for off in "01"), atol=1e-7)


def test_same_results_for_any_thread_count(tmp_path):
    assert_array_equal(*(results_under(tmp_path, 40_000, NUMBA_NUM_THREADS=threads) for threads in "13"))


@pytest.mark.skipif(not hasattr(os, "fork"), reason="needs fork")
def test_threads_work_again_after_a_fork():
    script = (
        "import os, course_lib as cl; from tests.library.models import table; X, y = table(60_000);"
        "fit = lambda: cl.KMeans(8, random_state=0).fit(X).inertia_; before = fit(); child = os.fork();"
        "os._exit(os.waitpid(child, 0)[1] != 0 if child else fit() != before)"
    )
    subprocess.run([sys.executable, "-c", script], check=True, timeout=200)


def test_importing_compiles_nothing():
    script = (
        "import sys, course_lib; assert not {'numba', 'sklearn', 'matplotlib'} & set(sys.modules);"
        "from numba.core import event\n"
        "with event.install_recorder('numba:compile') as compiles:\n"
        "    from tests.library.models import every_model; every_model()\n"
        "assert not compiles.buffer and 'matplotlib' not in sys.modules"
    )
    subprocess.run([sys.executable, "-c", script], check=True)


def test_every_public_name_loads():
    assert all(callable(getattr(cl, name)) for name in cl.__all__)
