"""Turn one hand-in into marks and doubts."""
