import pandas as pd
import polars as pl
import pytest

from labkit.practice.checking.attempt import as_data


@pytest.mark.parametrize("library", [pd, pl])
def test_a_data_frame_is_read_as_its_rows(library):
    table = library.DataFrame({"cleared": [9, 2], "flagged": [1, 3]})
    assert as_data(table) == [[9, 1], [2, 3]]
    assert as_data(table["flagged"]) == [1, 3]
