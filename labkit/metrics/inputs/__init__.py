"""Check what a user passes, and say what is wrong with it. No metric is worked out here.

arrays     labels, scores and weights, as NumPy arrays
classes    which classes there are, and which one is positive
cases      labels together with their scores
tags       matrices with a column for each tag
row_order  pandas columns whose rows are in different orders
options    options such as `average` and `beta`
"""
