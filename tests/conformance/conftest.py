import pytest

from herotable.engine import registry
from tests.conformance.games import KEYS


@pytest.fixture(params=KEYS)
def book(request):
    return registry.rulebook(request.param)
