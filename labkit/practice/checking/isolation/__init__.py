"""Run a learner's code as a trial, which has no effect outside itself.

To find the cause of a wrong answer, the checker runs the learner's code again, and thousands of
edited versions of it. None of those runs may write a file, draw a plot or change a variable.

    copies     gives a trial its own copy of each variable, and the libraries that only calculate
    stand_in   takes the place of everything else, such as `open` or `plt`, and does nothing
    guard      stops the few effects that those libraries have, such as that of `np.save`

This prevents accidents. It is not a sandbox, and code that is written to get out of it can do so.
"""
