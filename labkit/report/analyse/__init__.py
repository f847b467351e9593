"""Second: the arrays become numbers and verdicts."""
