"""Look back over the record: what is due for review, and what to do next."""
