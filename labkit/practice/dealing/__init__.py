"""Give a worked problem new numbers: for more practice, or for one student in an assignment."""
