"""Trees are drawn whole up to 30 leaves, and no label touches another or leaves the picture."""

from itertools import combinations

import matplotlib.pyplot as plt
import numpy as np
import pytest

from course_lib import DecisionTreeClassifier, DecisionTreeRegressor, ID3Classifier, load_table, show_tree
from course_lib.figures.tree import draw_tree


@pytest.fixture(autouse=True)
def close_figures():
    yield
    plt.close("all")


def staged(size=(8, 4.8)):
    axes = plt.figure(figsize=size, layout="none").add_axes((0, 0, 1, 1), xlim=(0, 1), ylim=(0, 1))
    axes.set_axis_off()
    return axes


def clear_labels(axes):
    axes.figure.canvas.draw()
    boxes = [text.get_bbox_patch().get_window_extent() for text in axes.texts]
    assert not any(one.overlaps(other) for one, other in combinations(boxes, 2))
    assert all(axes.bbox.padded(1).contains(*corner) for box in boxes for corner in box.corners())
    assert min(text.get_size() for text in axes.texts) >= 11
    return [text.get_text() for text in axes.texts]


def grown_to(leaves, model, name):
    table = load_table(name).dropna()
    X, y = (table.iloc[:, :-1], table.iloc[:, -1])
    if isinstance(model, DecisionTreeRegressor):
        X, y = table.drop(columns="body_mass_g"), table["body_mass_g"]
    tree = model.fit(X, y).tree_
    while len(tree.leaves) > leaves:
        tree = tree.without([min((n for n in tree if not n.is_leaf), key=lambda n: n.weight).number])
    assert len(tree.leaves) == leaves
    return tree


@pytest.mark.parametrize("leaves", [3, 7, 12, 20, 30])
@pytest.mark.parametrize(
    "model, name",
    [(DecisionTreeClassifier(max_depth=6), "digits"), (DecisionTreeRegressor(max_depth=6), "penguins")],
)
def test_trees_of_up_to_30_leaves_are_whole_and_clear(leaves, model, name):
    tree = grown_to(leaves, model, name)
    show_tree(tree)
    assert len(clear_labels(plt.gca())) == 2 * len(list(tree)) - 1
    draw_tree(small := staged((4.5, 4)), tree, lit=tree.leaves[-1].number)
    clear_labels(small)


def test_a_large_tree_is_abridged():
    digits = load_table("digits")
    show_tree(DecisionTreeClassifier().fit(digits.iloc[:, :-1], digits.iloc[:, -1]))
    assert any(label.startswith("…") for label in clear_labels(plt.gca()))


def test_a_question_with_hundreds_of_answers_says_how_many_are_left_out():
    show_tree(ID3Classifier().fit(np.arange(300).reshape(-1, 1), np.arange(300) % 2))
    assert "x0?\n(294 not shown)" in clear_labels(plt.gca())


def test_nodes_stay_still_as_the_tree_grows():
    tree = grown_to(7, DecisionTreeClassifier(), "iris")
    draw_tree(early := staged(), tree.first(3), layout_of=tree, pending=[2])
    draw_tree(late := staged(), tree)
    assert {text.get_position() for text in early.texts} < {text.get_position() for text in late.texts}
    assert "?\n100 rows" in clear_labels(early)


def test_an_unfitted_model_is_refused():
    with pytest.raises(ValueError, match="after fit"):
        show_tree(ID3Classifier())
