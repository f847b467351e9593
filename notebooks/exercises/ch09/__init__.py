"""Chapter 9's exercises, one to a file."""
