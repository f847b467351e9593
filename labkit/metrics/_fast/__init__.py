"""Shortcuts that save time or memory. You do not need them to understand any metric.

Each gives the same result as a few plain lines, and tests/metrics/test_fast.py checks that.

    labels            find the classes and count pairs of labels, without sorting
    sorting           sort many scores together with their labels
    summing           running sums over many cases
    stops             skip the thresholds that cannot change a result
    running_counts    work out FN and TN only when they are needed
    resampling        draw bootstrap resamples without sorting again
"""
