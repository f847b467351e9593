"""The drawing kit: describe a view once, and get a picture, HTML and text. Not public."""
