"""Chapter 1's exercises, one to a file."""
