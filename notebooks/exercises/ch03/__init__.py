"""Chapter 3's exercises, one to a file."""
