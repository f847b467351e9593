"""Step 1 of the report: read a file or a frame into arrays. Start at `load`, in predictions.py."""
