from dataclasses import replace
from datetime import UTC, datetime, timedelta

import pytest

from bot.errors import GoneError
from bot.store.linked_logs import LogNote
from bot.store.memos import Memo
from bot.store.readings import Reader
from bot.values.decisions import Decision
from bot.values.facts import Facts, Frame, Panic
from bot.values.issues import Comment, Issue, IssueRef, Repository
from bot.values.matches import Match, Reason
from bot.values.reports import Encoding, Report

NOON = datetime(2026, 3, 1, 12, tzinfo=UTC)
LATER = NOON + timedelta(hours=1)
REF = IssueRef("acme/widgets", 1)
ISSUE = Issue(REF, "Crash", "It crashes.", NOON, NOON, author="ada", labels=("bug",))
COMMENT = Comment(2**40, REF, "Here too.", NOON, author="bob")
PANIC = Panic("boom", "core", "a.B", (Frame("a.B", own=True, file="b.go", line=3),), "5e1f")
FACTS = Facts("terraform", "1.9.0", {"aws": "5.1.0"}, (PANIC,), crashed=True)
READER = Reader(extractor_version=1, encoding_version=1, embeds=False)
TOKEN = "ghp_" + "x7Kq2Lm9Pz4Rt8Vw1Yb5Nc3Hd6Fg0Js2Ae4U"


def read(records, stale=None):
    reading = (1, Report("Crash", "It crashes.", FACTS), Encoding(b"terms"))
    records.readings.save(READER, stale or records.readings.stale(READER), [reading])


def test_an_issue_comes_back_as_it_went_in(records):
    records.issues.save([ISSUE])
    assert records.issues.get(1) == ISSUE


def test_an_older_copy_never_replaces_a_newer_one(records):
    records.issues.save([replace(ISSUE, state="closed", updated_at=LATER)])
    records.issues.save([ISSUE])
    assert records.issues.get(1).state == "closed"


def test_text_that_databases_refuse_is_still_stored(records):
    records.issues.save([replace(ISSUE, body="a\0b\ud83dc'; DROP TABLE issues; --")])
    assert records.issues.get(1).body == "ab?c'; DROP TABLE issues; --"


def test_secrets_are_redacted_wherever_text_is_stored(records):
    records.issues.save([replace(ISSUE, title=TOKEN, body=f"token = {TOKEN}")])
    records.comments.save([replace(COMMENT, body=TOKEN)])
    records.linked_logs.save(1, LogNote("digest", ()), [f"a log with {TOKEN}"])
    kept = repr([records.issues.get(1), records.comments.on([1]), records.linked_logs.texts(1)])
    assert "a log with" in kept
    assert TOKEN not in kept


def test_a_reading_comes_back_without_its_prose(records):
    records.issues.save([ISSUE])
    read(records)
    report = Report("Crash", "", FACTS, REF, NOON, "ada")
    assert records.readings.numbered([1], 1) == [(report, Encoding(b"terms"))]
    assert list(records.readings.since(0, 1)) == [(1, NOON, Encoding(b"terms"))]
    assert list(records.readings.since(records.readings.position().revision, 1)) == []


@pytest.mark.parametrize(
    ("change", "stale"),
    [
        (lambda records: records.issues.save([replace(ISSUE, labels=("crash",))]), False),
        (lambda records: records.issues.save([replace(ISSUE, state="closed")]), True),
        (lambda records: records.issues.save([replace(ISSUE, body="More.")]), True),
        (lambda records: records.comments.replace(1, [COMMENT]), False),
        (lambda records: records.comments.replace(1, []), True),
        (lambda records: records.comments.save([replace(COMMENT, body="No more.")]), True),
        (lambda records: records.linked_logs.save(1, LogNote("digest", ()), ["log"]), True),
    ],
)
def test_an_issue_is_read_again_only_when_its_text_or_state_changes(records, change, stale):
    records.issues.save([ISSUE])
    records.comments.save([COMMENT])
    read(records)
    change(records)
    assert bool(records.readings.stale(READER)) == stale


@pytest.mark.parametrize(
    "news", [{"extractor_version": 2}, {"encoding_version": 2}, {"embeds": True}]
)
def test_a_new_reader_reads_everything_again(records, news):
    records.issues.save([ISSUE])
    read(records)
    assert list(records.readings.stale(replace(READER, **news))) == [1]


def test_a_reading_of_text_that_has_changed_since_is_dropped(records):
    records.issues.save([ISSUE])
    stale = records.readings.stale(READER)
    records.issues.save([replace(ISSUE, body="More.")])
    read(records, stale)
    assert records.readings.numbers() == set()


def test_removing_an_issue_removes_all_about_it(records):
    records.issues.save([ISSUE])
    records.comments.save([COMMENT])
    records.linked_logs.save(1, LogNote("digest", ()), ["log"])
    records.decisions.add(Decision(REF, "Crash", NOON))
    read(records)
    records.issues.remove(1)
    assert records.comments.on([1]) == {1: []}
    assert records.linked_logs.note(1) is None
    assert records.decisions.latest(10) == []
    assert records.readings.numbers() == set()


def test_decisions_come_back_newest_first_until_pruned(records):
    records.issues.save([ISSUE])
    match = Match(IssueRef("a/b", 2), "Twin", 0.9, "duplicate", (Reason("same panic in", "a.B"),))
    old, new = Decision(REF, "Crash", NOON), Decision(REF, "Crash", LATER, FACTS, (match,))
    records.decisions.add(old)
    records.decisions.add(new)
    assert records.decisions.latest(10) == [new, old]
    records.decisions.prune(before=LATER)
    assert records.decisions.latest(10) == [new]


def test_a_memo_can_be_too_old_to_count(records):
    records.memos.put(Memo("rights", bool), "ada", value=False, at=NOON)
    assert records.memos.get(Memo("rights", bool), "ada", since=NOON) is False
    assert records.memos.get(Memo("rights", bool), "ada", since=LATER) is None


def test_a_renamed_repository_keeps_its_issues(store, records):
    records.issues.save([ISSUE])
    renamed = store.repositories.save(Repository("acme/gadgets", github_id=7))
    assert renamed.issues.get(1).ref == IssueRef("acme/gadgets", 1)
    assert store.repositories.find("acme/widgets") is None


def test_a_former_name_is_kept_until_a_repository_has_it(store, records):
    repositories = store.repositories
    for name in ("acme/Gadgets", "acme/gadgets", "acme/tools", "acme/widgets"):
        repositories.save(Repository(name, github_id=7))
    assert records.former_names.all() == ["acme/gadgets", "acme/tools"]
    assert repositories.find_by_former_name("Acme/Tools").id == records.id

    repositories.save(Repository("acme/tools", github_id=8))
    assert records.former_names.all() == ["acme/gadgets"]


def test_a_name_that_was_taken_first_never_becomes_a_former_one(store, records):
    store.repositories.serve(records, None)
    store.repositories.save(Repository("acme/widgets", github_id=8))
    assert store.repositories.save(Repository("acme/old", github_id=7)).former_names.all() == []


def test_only_finished_work_awaits_its_milestone(records):
    kinds = {
        "fixed": {"state": "closed"},
        "merged": {"state": "closed", "pull_request": True, "merged": True},
        "abandoned": {"state": "closed", "pull_request": True},
        "open": {"state": "open"},
    }
    records.issues.save(
        [
            replace(ISSUE, ref=IssueRef(records.name, number), milestone=title, **fields)
            for number, (title, fields) in enumerate(kinds.items(), 1)
        ]
    )
    assert records.issues.awaited_milestones() == {"fixed", "merged"}
    records.issues.close_milestones({"fixed"})
    assert records.issues.awaited_milestones() == {"merged"}


def test_a_new_repository_with_an_old_name_inherits_nothing(store, records):
    records.issues.save([ISSUE])
    assert store.repositories.save(Repository("acme/widgets", github_id=8)).issues.count() == 0


def test_imported_issues_stay_when_the_bot_is_installed(store):
    store.repositories.save(Repository("Acme/Widgets")).issues.save([ISSUE])
    store.repositories.serve(store.repositories.save(Repository("acme/widgets", 7, True)), 100)
    served = store.repositories.require("acme/widgets")
    assert (served.issues.count(), served.served, served.installation_id) == (1, True, 100)
    assert store.repositories.save(Repository("acme/widgets")).repository.private


def test_repositories_see_only_their_own_rows(store, records):
    records.issues.save([ISSUE])
    records.memos.put(Memo("rights", bool), "ada", value=True, at=NOON)
    other = store.repositories.save(Repository("acme/other", github_id=9))
    assert (other.issues.get(1), other.memos.all(Memo("rights", bool))) == (None, {})


def test_writing_for_a_forgotten_repository_says_so(store, records):
    store.repositories.forget(records)
    with pytest.raises(GoneError, match="forgotten"):
        records.memos.put(Memo("visit", bool), value=True, at=NOON)


def test_a_served_repository_outlives_the_loss_of_its_name(store, records):
    store.repositories.serve(records, None)
    successor = store.repositories.save(Repository("acme/widgets", github_id=8))
    assert store.repositories.find("acme/widgets").id == successor.id != records.id
    assert store.repositories.save(Repository("acme/old", github_id=7)).id == records.id
