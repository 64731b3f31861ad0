"""Where the answers are kept."""

from pathlib import Path

PACKAGE = Path(__file__).resolve().parent
ROOT = PACKAGE / "bundled" if (PACKAGE / "bundled").is_dir() else PACKAGE.parent
SOLUTIONS = ROOT / "solutions"
ATTEMPTS = SOLUTIONS / "attempts"
