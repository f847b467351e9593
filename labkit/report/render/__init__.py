"""Third: the numbers become sentences, tables and figures."""
