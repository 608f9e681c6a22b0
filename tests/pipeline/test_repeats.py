from dataclasses import replace
from datetime import timedelta

import pytest

from bot.config import Config
from bot.pipeline.bugs import find_bugs
from bot.pipeline.indexing import index_stale
from bot.pipeline.repeats import compare_reports
from bot.pipeline.scope import load_scope
from bot.pipeline.services import Services
from bot.settings import Settings
from bot.values.entries import Entry
from bot.values.issues import IssueRef
from tests.crashes import PROVIDER, crash
from tests.histories import reported, store_history


@pytest.fixture
def services(any_database):
    with Services.open(Settings(), embed=False) as services:
        yield services


@pytest.fixture
def searched(services, monkeypatch):
    numbers, evidence = [], services.catalog.evidence

    def noting(report, *rest):
        numbers.append(report.ref.number)
        return evidence(report, *rest)

    monkeypatch.setattr(services.catalog, "evidence", noting)
    return numbers


def bugs(services, records, **changes):
    index_stale(services, records)
    scope = replace(load_scope(services, records), **changes)
    assert compare_reports(services, scope) == 0
    return [bug.numbers for bug in find_bugs(services, scope)]


def edit(records, number, **changes):
    issue = records.issues.get(number)
    records.issues.save([replace(issue, updated_at=issue.updated_at + timedelta(1), **changes)])


def test_only_reports_that_share_a_clue_are_searched_for_and_only_once(services, searched):
    records = store_history(services, reported("Widget", 3, 1), reported("Gadget", 2))
    assert bugs(services, records) == [[1, 3], [2]]
    edit(records, 1, body=crash("Widget") + "\nThank you.")
    entry = Entry("g", "G", IssueRef(PROVIDER, 1), "demo", frames=("widget.expandGadget",))
    assert bugs(services, records, entries=(entry,)) == [[1, 2, 3]]
    assert bugs(services, records) == [[1, 3], [2]]
    assert searched == [3, 1]


@pytest.mark.parametrize("body", [crash("Gadget"), "Never mind."])
def test_an_edit_to_an_original_is_followed(services, body):
    records = store_history(services, reported("Widget", 3, 2, 1))
    assert bugs(services, records) == [[1, 2, 3]]
    edit(records, 1, body=body)
    assert bugs(services, records)[0] == [2, 3]


def test_an_original_that_is_read_late_is_found(services):
    records = store_history(services, [(9, "Crash", "It died.", "open")], reported("Widget", 1))
    assert bugs(services, records) == [[2]]
    edit(records, 1, body=crash("Widget"))
    assert bugs(services, records) == [[1, 2]]


def test_the_repositorys_cutoffs_decide(services):
    records = store_history(services, reported("Widget", 2, 1))
    assert bugs(services, records) == [[1, 2]]
    assert bugs(services, records, config=Config(cutoffs={"duplicate": 1})) == [[1], [2]]
    assert records.profiles.numbered([2])[0].alike == [1]
