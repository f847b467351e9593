"""Chapter 10's exercises, one to a file."""
