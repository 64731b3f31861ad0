import os
import sys

from hypothesis import settings

from course_lib.commands.console import skip_slow_optional_import

os.environ["MPLBACKEND"] = "Agg"
# Test processes already fill the cores.
os.environ.setdefault("OMP_NUM_THREADS", "1")
os.environ.setdefault("OPENBLAS_NUM_THREADS", "1")

skip_slow_optional_import()

settings.register_profile("seeded", derandomize=True, deadline=None, max_examples=40, database=None)
settings.load_profile("seeded")

CONFINED = sys.platform == "linux"
