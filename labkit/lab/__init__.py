"""`labkit lab`: the chapters, in a folder of the learner's own."""
