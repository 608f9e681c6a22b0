import pytest

from bot.faults import normalisers

TABLES = [
    (normalisers.VARIABLES, normalisers.template),
    (normalisers.PANIC_VARIABLES, normalisers.canonical_message),
    (normalisers.RENAMES, normalisers.canonical_function),
]


@pytest.mark.parametrize(
    ("row", "normalise"),
    [pytest.param(row, normalise, id=row.name) for table, normalise in TABLES for row in table],
)
def test_each_normaliser_does_what_its_sample_says(row, normalise):
    assert normalise(row.sample) == row.result
