"""Set homework: `labkit assign`, and `labkit course` for an instructor's own exercises.

picking      from the command's choices to an assignment
assignment   the stored file
homework     an assignment with its exercises, as the grader takes a course
handout      what students get, and each one's key
standard     what every exercise is tested for, ours too
"""
