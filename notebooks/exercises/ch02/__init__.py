"""Chapter 2's exercises, one to a file."""
