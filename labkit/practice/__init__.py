"""Exercises, quizzes and flashcards. Learners import what they need from `labkit` itself."""
