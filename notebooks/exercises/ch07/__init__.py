"""Chapter 7's exercises, one to a file."""
