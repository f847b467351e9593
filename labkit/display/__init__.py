"""Charts, tables, prose and controls: described once, and shown as a picture, HTML or text.

Nothing here knows a metric. Not public.
"""
