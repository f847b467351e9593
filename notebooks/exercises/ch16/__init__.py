"""Chapter 16's exercises, one to a file."""
