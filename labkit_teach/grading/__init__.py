"""`labkit grade`: collect a class's work, run it, mark it and write the results.

Marks are computed, and never edited. A mark follows from three things: the student's hand-ins, the
assignment with its present key, and the instructor's rulings, with any markers' points for written
answers. Each folder imports only from the folders above it in this list:

    collect/   archives, whose file is whose, and which files are work
    run/       the kernel that runs the work, with its sandbox and limits
    mark/      from one hand-in to its marks and doubts
    ledger/    the hand-ins and rulings that a results folder keeps, and the marks that follow
    pages/     the summary and the feedback pages
    lms/       the files for Canvas, Moodle and Gradescope

`update.py` is one whole run, and is the place to start reading. `term.py` is `labkit gradebook`,
which reads the results folders with `weeks.py`, and then uses `joining.py` and `weighting.py`.
"""
