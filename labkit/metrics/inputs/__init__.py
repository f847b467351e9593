"""Check what a user passes, and say what is wrong with it. No metric is worked out here."""
