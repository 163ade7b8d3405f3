"""Where things are in the checkout."""

from pathlib import Path

ROOT = Path(__file__).parents[2]
DOCS = ROOT / "docs"
EXAMPLES = ROOT / "examples"

RELEASED = ROOT / "tests/support/released"
"""What release 0.1.0 stored, with a folder for each later release."""
