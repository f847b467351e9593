"""The speed tricks. You need none of them to understand a metric.

Each function stands for a few plain lines, and tests/metrics/test_fast.py holds it to them.
"""
