import pytest

from tests.support.memory import Memory


@pytest.fixture
def storage():
    return Memory()
