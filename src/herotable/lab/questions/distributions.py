"""How any answer shows a number that the dice decide."""

from herotable.lab.findings import Block, Chart, Measure, Series, Table, fraction_of
from herotable.lab.spread import Spread


def measure_of(numbers: Spread[int]) -> Measure:
    return Measure(numbers.mean(), numbers.chances())


def distribution(title: str, numbers: Spread[int]) -> list[Block]:
    chances, at_least = numbers.chances(), numbers.at_least()
    rows = [(value, chance, at_least[value], fraction_of(chance)) for value, chance in chances.items()]
    table = Table(f"{title}: {numbers.mean()} on average", [title, "Chance", "At least", "Exactly"], rows)
    if len(rows) == 1:
        return [table]
    return [Chart("bars", table.title, list(chances), [Series("", list(chances.values()))], title), table]


def sampling_note(samples: int) -> list[Block]:
    note = (
        f"There are too many outcomes to count, so figures with a range come from {samples:,} samples. "
        "Each range is a 95% interval."
    )
    return [note] if samples else []
