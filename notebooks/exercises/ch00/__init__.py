"""Chapter 0's exercises, one to a file."""
