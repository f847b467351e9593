"""The web site. Each chapter is there twice: as a page to read, and in JupyterLite to run.

The site holds every file that it needs, so a visitor's browser asks no other host for anything.
"""
