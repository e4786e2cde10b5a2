import pytest

from tests.tables.soaking import soak


@pytest.mark.parametrize(
    "seed", [*range(8), *(pytest.param(n, marks=pytest.mark.thorough) for n in range(8, 80))]
)
def test_a_random_evening_has_no_error_stuck_table_or_leak(seed):
    assert soak(seed, steps=60)["act"] >= 5
