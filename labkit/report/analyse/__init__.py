"""Step 2 of the report: compute its numbers and verdicts. Start at `analyse`, in analysis.py."""
