"""What a learner sees: tables, figures and explorers, one module for each topic.

The numbers come from `labkit.metrics`; `labkit.views.kit` does the drawing.
"""

from labkit.views.kit.tables import compare, table

__all__ = ["compare", "table"]
