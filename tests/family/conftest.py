import pytest

from tests.family.evening import Family


@pytest.fixture
def family(world):
    """Call it with the number of people who have come."""
    return lambda count, **choices: Family(world, count, **choices)
