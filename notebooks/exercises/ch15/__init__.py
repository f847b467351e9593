"""Chapter 15's exercises, one to a file."""
