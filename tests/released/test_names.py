"""What was released keeps its name: functions, members, exercises, flags and the report's keys."""

from tests.released.surface import released, today


def test_nothing_released_is_gone_and_new_parameters_come_last():
    now = {name: parameters for name, *parameters in map(str.split, today())}
    pinned = [line.split() for line in released()]
    assert pinned
    assert [name for name, *_ in pinned if name not in now] == []
    for name, *parameters in pinned:
        assert now[name][: len(parameters)] == parameters, name
