"""Chapter 6's exercises, one to a file."""
