from datetime import UTC, datetime, timedelta

import pytest

from bot.faults.keys import Fault
from bot.history.bad_releases import bad_release, came_with, newest_release
from bot.history.bugs import Bug, Sighting

NOW = datetime(2024, 6, 30, tzinfo=UTC)
THREE = [(5, "2.0.0", "ann"), (3, "2.0.0", "bob"), (0, "2.0.0", "cy")]


@pytest.mark.parametrize(
    ("reports", "released", "is_bad"),
    [
        (THREE, ["1.9.0", "2.0.0", "2.1.0-rc1"], True),
        (THREE, [], True),
        ([(40, "2.0.0-rc1", "di"), (6, None, "ed"), *THREE], ["2.0.0"], True),
        (THREE, ["2.0.1"], False),
        ([*THREE, (0, "2.0.1", "di"), (0, "2.0.1", "ed")], [], False),
        ([(9, "1.9.0", "di"), *THREE], [], False),
        ([(90, None, "di"), *THREE], [], False),
        ([*THREE[:2], (0, "2.0.0", "ann")], [], False),
        ([*THREE[:2], (0, "2.0.0", None)], [], False),
        ([(20, "2.0.0", "cy"), *THREE[:2]], [], False),
        ([(days + 60, *rest) for days, *rest in THREE], ["2.0.0"], False),
    ],
)
def test_it_takes_several_people_a_new_fault_the_newest_release_and_days(reports, released, is_bad):
    sightings = [Sighting(NOW - timedelta(r[0]), n, True, r[1]) for n, r in enumerate(reports)]
    bug = Bug("acme/demo", "", tuple(sightings), "demo", Fault(True, True, "nil map"), 0)
    release = newest_release(released, [bug], NOW)
    authors = {number: each[2] for number, each in enumerate(reports)}
    found = came_with(bug, release, NOW) and bad_release(bug, release, authors)
    assert ((found.version, found.people) if found else None) == (("2.0.0", 3) if is_bad else None)
