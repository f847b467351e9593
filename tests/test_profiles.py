import pytest

from labkit import profiles


@pytest.mark.parametrize(
    ("environment", "expected"),
    [
        ({}, "local"),
        ({"COLAB_RELEASE_TAG": "x"}, "colab"),
        ({"TERMUX_VERSION": "0.118"}, "termux"),
        ({"PREFIX": "/data/data/com.termux/files/usr"}, "termux"),
        ({"PREFIX": "/usr/local"}, "local"),
    ],
)
def test_the_profile_is_detected(monkeypatch, environment, expected):
    monkeypatch.setattr("os.environ", environment)
    assert profiles.choose().name == expected


@pytest.mark.parametrize(
    ("parameters", "message"),
    [
        ({"name": "phone"}, "Unknown profile 'phone'. The profiles are: local, colab, termux."),
        ({"seed": -1}, "seed must be a whole number"),
        ({"sample_size": "many"}, "sample_size must be a whole number from 200 to 1,000,000"),
        ({"sample_size": 10**9}, "sample_size must be"),
        ({"pictures": "no"}, "pictures must be True, False or None"),
    ],
)
def test_a_bad_parameter_is_named(parameters, message):
    with pytest.raises(ValueError, match=message):
        profiles.choose(**parameters)


@pytest.mark.parametrize(
    ("name", "pictures", "expected"),
    [("termux", None, False), ("termux", True, True), ("local", "false", False)],
)
def test_one_parameter_switches_pictures(name, pictures, expected):
    assert profiles.choose(name, pictures=pictures).pictures is expected
