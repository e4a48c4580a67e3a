import pytest

from duration import to_seconds, to_text


def test_basic_minutes():
    assert to_seconds("2m 5s") == 125


def test_basic_hours():
    assert to_seconds("1h 30m") == 5400


def test_basic_text():
    assert to_text(125) == "2m 5s"


def test_basic_no_time():
    assert to_text(0) == "0s"


@pytest.mark.parametrize("seconds, expected", [(1, "1s"), (3600, "1h"), (3605, "1h 5s"), (90061, "25h 1m 1s")])
def test_text(seconds, expected):
    assert to_text(seconds) == expected


@pytest.mark.parametrize("text", ["", "3d"])
def test_bad_text(text):
    with pytest.raises(ValueError):
        to_seconds(text)
