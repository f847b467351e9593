"""Recognise slips in Python, once for every exercise.

A slip is known by undoing it. If a small edit to the learner's own code makes it right, or leaves
only a mistake that the exercise knows, then that edit shows where the fault was.

    kinds                     each slip, and what is said of it
    listing                   the learner's code, and edits to it
    expressions, statements   the edits to try
    arrays                    and those for NumPy
    search                    which of them work
    arithmetic                the same idea, for a sum typed as an answer
"""
