"""One module for each chapter, named `chNN_topic`, with EXERCISES, QUESTIONS and CARDS."""
