"""The web site: each chapter as a page to read, and in JupyterLite to run. It serves all it needs."""
