"""`labkit grade`: collect a class's work, run it, mark it and write the results."""

import sys

# Where JupyterLab is installed, importing nbclient spends seconds on this optional URL grammar.
sys.modules.setdefault("rfc3987_syntax", None)  # type: ignore[arg-type]
