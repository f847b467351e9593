"""Chapter 8's exercises, one to a file."""
