"""What only authors and instructors run: building the editions, and grading. Not public."""

import sys

# Where JupyterLab is installed, importing nbformat spends seconds on this optional URL grammar.
sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
