import itertools

import pytest

from tests.play.seats import Seat


@pytest.fixture
def seat(tmp_path):
    """Opens a new table: `seat(characters, **rules)`."""
    opened, numbers = [], itertools.count()

    def seat(*arguments, **rules):
        opened.append(Seat(tmp_path / f"{next(numbers)}.db", *arguments, **rules))
        return opened[-1]

    yield seat
    for each in opened:
        each.table.close()


@pytest.fixture
def mc(seat):
    return seat()
