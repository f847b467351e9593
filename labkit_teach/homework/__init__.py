"""Set homework: `labkit assign`, and `labkit course` for an instructor's own exercises.

assign_command    `labkit assign`
picking           from the command's options to the items of an assignment
assignment        the stored file, NAME.toml
quiz_problems     a quiz question, made into a problem with a typed answer
written_questions a question that is answered in words: its points and its cells
option_matching   the options that students were shown, matched with today's key
shown_in_handout  what students were shown, where NAME.toml is too old to say
homework          an assignment with its exercises, in the form of a course, for the grader
handout           the cells that students get, and each student's key
handout_contents  what a handout may know about each item
handout_files     those cells, written as a notebook or as a script

list_command      `labkit list`
course_command    `labkit course`
exercise_faults   the tests that every exercise must pass, ours too
"""
