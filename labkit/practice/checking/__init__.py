"""Run an answer, judge it, and name its mistakes. `check` and the grader share all of it."""
