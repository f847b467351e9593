"""What only authors and instructors run: building the editions, and grading. Not public."""
