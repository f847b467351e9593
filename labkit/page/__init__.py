"""The course in a web page: the third front end, beside widgets and the terminal.

The page's script sends requests to `server`, and draws the plain data that comes back. The site's
builder asks the same code for everything that a page shows before Python has loaded.
"""
