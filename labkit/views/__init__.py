"""What a learner sees: tables, figures and explorers, one module for each topic.

The numbers come from `labkit.metrics`; `labkit.display` does the drawing.
"""

from labkit.display.tables import table
from labkit.views.shared_charts import compare
from labkit.views.source_code import source

__all__ = ["compare", "source", "table"]
