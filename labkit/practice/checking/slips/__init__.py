"""Recognise slips: small faults in Python code, of kinds that can be made in any exercise.

A slip is found by undoing it. If a small edit to the learner's own code makes it right, or leaves
only a mistake that the exercise knows, then that edit shows where the fault was.

    kinds        each slip, and what is said of it
    source       finds the code of the learner's function
    listing      that code, parsed, with ways to edit it
    edits/       the edits that undo each slip, by topic
    all_edits    the order in which to try them
    trials       runs edited code, and compares its results
    search       finds the edits that work
    arithmetic   the same idea, for the formulas that are typed as an answer
"""
