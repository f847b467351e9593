"""Running sums for `sweeps.count_flagged` that need less time or less memory."""

import numpy as np

from labkit.metrics._fast.running_counts import RunningCounts
from labkit.metrics.inputs.arrays import Array
from labkit.metrics.ranking import Ranking

MANY_ROWS = 1_500  # with fewer rows, the plain running sum is quicker
MOST_STOPS_PER_ROW = 0.6  # with more stops, the plain running sum is quicker
BLOCK_ROWS = 2**15  # weights are added up in blocks of this many rows, to save memory


def can_sum_as_bits(ranking: Ranking, stops: Array) -> bool:
    rows = len(ranking.positive)
    return rows >= MANY_ROWS and len(stops) <= MOST_STOPS_PER_ROW * rows


def sum_as_bits(positive: Array, stops: Array) -> Array:
    """The same as `running_sum(positive)[stops]`, but adding up eight cases at a time."""
    packed = np.packbits(positive, bitorder="little")  # eight cases in each byte
    to_end_of_byte = np.bitwise_count(packed).cumsum(dtype=np.int64)
    byte = stops >> 3  # stops // 8: the byte that each stop is in
    bit = stops.astype(np.uint8) & 7  # stops % 8: its place in that byte

    # Count to the end of each stop's byte, and then subtract the positives that follow the stop.
    # Nothing follows the last stop, whose byte may even be past the end.
    tp = to_end_of_byte.take(byte, mode="clip")
    after_the_stop = packed[byte[:-1]] >> bit[:-1]
    tp[:-1] -= np.bitwise_count(after_the_stop)
    return tp


def weighted_counts(ranking: Ranking, stops: Array) -> RunningCounts:
    """TP is a running sum of the positives' weights, and FP of the negatives' weights."""
    assert ranking.weights is not None and ranking.order is not None
    tp = np.zeros(len(stops), ranking.weights.dtype)
    fp = np.zeros(len(stops), ranking.weights.dtype)
    tp_so_far = fp_so_far = 0
    for start in range(0, len(ranking.order), BLOCK_ROWS):
        end = start + BLOCK_ROWS
        weights = ranking.weights[ranking.order[start:end]]
        block_tp = weights * ranking.positive[start:end]
        block_fp = weights - block_tp

        # Continue the two running sums from where the block before this one ended.
        block_tp[0] += tp_so_far
        block_fp[0] += fp_so_far
        block_tp.cumsum(out=block_tp)
        block_fp.cumsum(out=block_fp)
        tp_so_far, fp_so_far = block_tp[-1], block_fp[-1]

        # Keep the sums at the stops that lie in this block.
        in_block = slice(stops.searchsorted(start + 1), stops.searchsorted(end + 1))
        if len(stops[in_block]) < len(weights):
            last_flagged = stops[in_block] - (start + 1)
            block_tp, block_fp = block_tp[last_flagged], block_fp[last_flagged]
        tp[in_block] = block_tp
        fp[in_block] = block_fp
    return RunningCounts(tp, fp)
