import pytest

from tests.support.programs import Program


@pytest.fixture
def at(site):
    """A program with a seat's token, whose paths start at that seat's campaign."""
    return lambda seat, language="en": Program(site, seat.account, seat.group.id, language)
