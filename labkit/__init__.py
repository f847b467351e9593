"""Classification metrics in NumPy, and the course that teaches them."""
