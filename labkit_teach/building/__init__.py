"""Build a course's notebooks, and their editions, from its sources."""
