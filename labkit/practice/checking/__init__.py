"""Run an answer, judge it, and name its mistakes. `check` and the grader share all of it.

Start at evaluating.py, which does the whole job. The other files are its steps:

    attempt, watcher        run the answer, and record what it does as plain data
    matching, case_results  say when two values, or two results, count as the same
    verdict                 what a judge returns
    judge_problems          judges a typed answer, with the help of:
        answer_form             the form that a typed answer must have
        problem_mistakes        which mistakes explain its wrong parts
        writing_mistakes        a value that was worked out rightly and written wrongly
        miscounts               what one wrong count does to the answer
        guesses                 what may be wrong with a number that nothing else explains
    judge_together          the same, where feedback must not say which parts are right
    judge_functions         judges a function, with the help of:
        symptoms, errors        mistakes that can be made in any exercise
        case_text               a case and its result, written out for the learner
    slips/, repairs         find small faults in a function's code, and add them to the verdict
    isolation/              keeps the runs that look for those faults from having any effect
"""
