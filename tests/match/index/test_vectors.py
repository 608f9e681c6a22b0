import numpy as np
import pytest

from bot.match.index.vectors import MOST_EXACT, Vectors


def test_a_large_index_gives_exact_cosines_to_the_nearest_and_to_those_that_lead():
    random, count = np.random.default_rng(1), 2 * MOST_EXACT
    values = random.integers(-127, 128, (count, 384), np.int8)
    values[5] = values[0] // 2 + values[1] // 2
    vectors, lead = Vectors(count + 1, 384), np.zeros(count + 1)
    for row, each in enumerate(values):
        vectors.put(row, each.tobytes())
    units = values / np.linalg.norm(values, axis=1, keepdims=True)
    true = units @ units[0]
    lead[true.argmin()] = 1

    found = vectors.cosines(values[0].tobytes(), lead)

    exact = [0, 5, true.argmin()]
    assert found[exact] == pytest.approx(true[exact], abs=1e-5)
    assert found[:count] == pytest.approx(true, abs=0.3)
    assert np.isnan(found[count])
