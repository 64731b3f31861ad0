"""The one player behind every stepper, and the parts that a stepper describes itself with."""

from course_lib.player.controls import Click, Preset, Select, Settings, Slider, Toggle
from course_lib.player.scenes import Question, Scene, Table, Trial, thinned
from course_lib.player.stepper import Stepper

__all__ = [
    "Click",
    "Preset",
    "Question",
    "Scene",
    "Select",
    "Settings",
    "Slider",
    "Stepper",
    "Table",
    "Toggle",
    "Trial",
    "thinned",
]
