"""The staff of an imaginary company. Every number is made up, and no row describes a real person."""

import numpy as np
import pandas as pd


def employee_levels(n_rows: int = 200, seed: int = 3) -> pd.DataFrame:
    """Years of service, projects led and level. Promotion follows the first two, and some luck."""
    rng = np.random.default_rng(seed)
    years = rng.uniform(0, 16, n_rows).round(1)
    projects = np.clip(rng.normal(4.5 + 0.2 * years, 3), 0, None).round().astype(int)
    merit = years + 1.3 * projects + rng.normal(0, 2.5, n_rows)
    level = np.where(merit > 18, "senior", "junior")
    return pd.DataFrame({"years": years, "projects": projects, "level": level})
