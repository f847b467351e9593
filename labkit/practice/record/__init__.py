"""What the learner has done: the log on disk, the progress that follows from it, and its copies."""
