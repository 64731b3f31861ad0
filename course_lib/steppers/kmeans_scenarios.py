"""Made-up data on which k-means succeeds, and on which it fails in each of its ways."""

from course_lib.player import Preset
from course_lib.toy_data import blobs, rings

THREE_GROUPS = blobs([(0, 0), (8, 3), (8, -3)], 50, spread=0.8)[0]
STRIPES = blobs([(0, 0), (0, 4)], 75, spread=(4, 0.4))[0]
RINGS = rings(160)[0]
UNEQUAL_SPREADS = blobs([(0, 0), (6, 0)], [200, 40], spread=[[1.8], [0.35]])[0]

_TWO = {"n_clusters": 2, "init": "k-means++"}
SCENARIOS = (
    Preset(
        "Three clear groups",
        "k-means++ spreads the start out.",
        {"X": THREE_GROUPS, "n_clusters": 3, "init": "k-means++"},
    ),
    Preset(
        "Fails: a bad start",
        "Two centres share one group, and no step can free them.",
        {"X": THREE_GROUPS, "init": [(-1, 1), (1, -1), (6, 0)]},
    ),
    Preset(
        "An empty cluster",
        "A centre that wins no point jumps to the worst-served one.",
        {"X": THREE_GROUPS, "init": [(0, 0), (8, 0), (1, 4.5)]},
    ),
    Preset("Fails: stripes", "Cutting across the stripes gives less squared error.", {"X": STRIPES} | _TWO),
    Preset("Fails: rings", "A border between two centres is always straight.", {"X": RINGS} | _TWO),
    Preset(
        "Fails: unequal spreads",
        "The border lies half-way, whatever the groups' sizes.",
        {"X": UNEQUAL_SPREADS} | _TWO,
    ),
)
