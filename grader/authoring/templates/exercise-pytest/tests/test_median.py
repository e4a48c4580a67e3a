import pytest

from median import median


def test_basic_odd_length():
    assert median([1, 2, 9]) == 2


def test_basic_even_length():
    assert median([1, 2, 3, 9]) == 2.5


def test_unsorted():
    assert median([9, 1, 5, 3, 7]) == 5


def test_keeps_the_list():
    numbers = [3, 1, 2]
    assert median(numbers) == 2
    assert numbers == [3, 1, 2]


def test_empty():
    with pytest.raises(ValueError):
        median([])
