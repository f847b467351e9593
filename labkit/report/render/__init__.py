"""Step 3 of the report: write its sentences, tables and figures. Start at document.py."""
