"""Put exercises, predictions, quizzes and flashcards to the learner, and record the answers."""
