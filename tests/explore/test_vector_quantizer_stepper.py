"""The vector quantisation steppers: any sensible table plays, and the numbers shown are right."""

import numpy as np
import pandas as pd
import pytest

from course_lib import VectorQuantizer, explore, load_photo
from course_lib.photo_blocks import from_blocks, to_blocks
from course_lib.player.session import Session
from course_lib.steppers.photo import FOLLOW, PhotoStepper
from course_lib.steppers.vector_quantizer import PLACE_CODEWORD
from tests.explore.test_kmeans_stepper import EXPECTED, HOUSES, orchard
from tests.steppers import assert_controls_work, assert_plays

each_method = pytest.mark.parametrize("method", ["lbg", "online"])


def one_pass():
    start = HOUSES.loc[EXPECTED["start"]].to_numpy()
    model = VectorQuantizer(
        3, method="online", init=start, n_epochs=1, final_learning_rate=None, shuffle=False
    )
    return explore(model, HOUSES, names=HOUSES.index)


def test_worked_example():
    scenes = assert_plays(one_pass())["scenes"]
    for worked, scene in zip(EXPECTED["online_one_pass"]["steps"], scenes[1:-1], strict=True):
        assert scene["question"]["right"] == worked["winner"] - 1
        assert scene["arithmetic"][-1].strip() == "= ({:g}, {:g})".format(*worked["centre_after"])


def test_placed_codewords_are_the_start():
    clicks = [[PLACE_CODEWORD, 0.0, 1.0, 0], [PLACE_CODEWORD, 7.0, 7.0, 0]]
    first = assert_plays(one_pass(), {"clicks": clicks})["scenes"][0]
    assert first["table"]["rows"] == [["w0", "(0, 1)"], ["w1", "(7, 7)"]]


def test_the_dead_codeword_stays_dead():
    stepper = one_pass()
    preset = [preset.name for preset in stepper.presets].index("Fails: a dead codeword")
    last = Session(stepper).run({"preset": preset, "values": {"n_epochs": 10}})["scenes"][-1]
    assert "no vector uses: 1" in last["sentence"]


@each_method
def test_an_untidy_table(method):
    stepper = explore(VectorQuantizer(5, method=method), *orchard())
    assert "missing value: 2" in assert_plays(stepper)["note"]
    assert_controls_work(stepper)


@each_method
@pytest.mark.parametrize(
    "table",
    [orchard()[0][["sugar"]], orchard(100_000)[0], pd.DataFrame({"a": [1, 2, 3] * 4, "b": 5})],
    ids=["one feature", "100,000 rows", "duplicates"],
)
def test_other_tables(method, table):
    assert_plays(explore(VectorQuantizer(method=method), table))


@pytest.mark.parametrize("side", [1, 2, 4])
def test_blocks_are_squares_that_tile_the_photograph(side):
    photo = load_photo()[:42, :31]
    blocks = to_blocks(photo, side)
    assert (blocks[1] == photo[:side, side : 2 * side].ravel()).all()
    assert (from_blocks(blocks, len(photo), side) == photo[: 42 // side * side, : 31 // side * side]).all()


def test_photograph_reports_its_true_size_and_distortion():
    pixels = load_photo().reshape(-1, 3)
    copy = VectorQuantizer(8).fit(pixels[::17]).transform(pixels)
    scene = assert_plays(PhotoStepper(load_photo()), {"clicks": [[FOLLOW, 5.2, 0.1, 0]]})["scenes"][3]
    assert scene["objective"] == pytest.approx(((pixels - copy) ** 2).sum(axis=1).mean())
    assert scene["arithmetic"][0].startswith(f"ringed: {tuple(pixels[5].tolist())}")
    assert scene["arithmetic"][0].endswith(str(tuple(copy[5].round().astype(int).tolist())))
    assert scene["arithmetic"][2] == "codes 50,738 + codebook 24 = 50,762 bytes"


def test_a_tiny_photograph_plays_and_a_grey_one_is_refused():
    assert_plays(PhotoStepper(load_photo()[::30, ::40]), {"values": {"vector": "4 × 4 pixels"}})
    with pytest.raises(ValueError, match="height × width × 3"):
        PhotoStepper(np.zeros((20, 20), int))
