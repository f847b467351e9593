"""First: a file as people save it becomes arrays."""
