"""Open the submissions, say whose each file is, and find the work among the files."""
