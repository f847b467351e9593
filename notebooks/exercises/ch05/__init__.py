"""Chapter 5's exercises, one to a file."""
