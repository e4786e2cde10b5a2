import pytest

from herotable.engine import registry


@pytest.fixture(params=registry.rulebook_keys())
def book(request):
    return registry.rulebook(request.param)
