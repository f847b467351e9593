"""Build the notebooks and their editions from notebooks/src. For maintainers; not public."""
