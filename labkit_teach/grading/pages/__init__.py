"""The pages that people read: a summary of the class, and feedback for each student."""
