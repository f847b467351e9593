"""Exercises, quizzes, flashcards and review. Learners import what they need from `labkit` itself.

Each part imports only from the parts above it in this list:

    points.py        which numbers may be points, and how they add up
    definitions.py   what an exercise, a question and a card are
    course.py        a course folder and its chapters
    checking/        runs an answer, judges it, and names its mistakes
    dealing/         gives a worked problem new numbers
    record/          remembers what the learner has done
    asking/          puts exercises, predictions, quizzes and cards to the learner
    review/          works out what is due, and what to do next
    commands/        offers the same things in a terminal
"""
