"""Run a student's code in a kernel, inside a sandbox and within limits."""
