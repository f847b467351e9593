"""A file of your own predictions in, a report out. docs/report.md is the manual."""

from labkit.report.document import Report, report
from labkit.report.predictions import Predictions, load

__all__ = ["Predictions", "Report", "load", "report"]
