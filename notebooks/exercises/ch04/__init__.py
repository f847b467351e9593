"""Chapter 4's exercises, one to a file."""
