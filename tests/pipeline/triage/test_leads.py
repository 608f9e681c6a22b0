"""A changelog's entry and the source's probable fix are leads: they yield to what people said."""

import pytest

from bot.values.jobs import Job
from bot.values.source import Change, Source
from tests.crashes import PROVIDER, crash

CONFIG = ".github/tftriage.yml"
ASKED = "Terraform v1.9.0\n+ provider registry.terraform.io/acme/demo v1.3.0"
FIXED = Source(PROVIDER, "demo", "v1.2.3", "a" * 40, "a.go", 52, Change("f" * 40, 999, ("1.4.0",)))


@pytest.fixture
def clone(monkeypatch):
    """What the kept clone answers, or its problem."""
    answer = [FIXED, ()]
    monkeypatch.setattr("bot.pipeline.triage.crash_sites.source_for_reply", lambda *_: answer)
    monkeypatch.setattr("bot.pipeline.work.is_clone_due", lambda _: False)
    return answer


@pytest.fixture
def report(github, repo, inline_bot, clone):
    repo.write_file(CONFIG, "source: true")
    repo.write_file("CHANGELOG.md", "## 1.4.0\n* resource/demo_disk: Add `storage_tier` argument")
    github.clock.advance(days=1)
    inline_bot.run(Job("survey"))

    def report(lead, function="Router"):
        github.clock.advance(hours=1)
        clone[0] = FIXED if lead == "source" else None
        texts = ("Support storage_tier in demo_disk", ASKED)
        issue = repo.open_issue(*texts if lead == "changelog" else ("It dies", crash(function)))
        inline_bot.run()
        return issue

    return report


def told(issue):
    return "".join(each.body for each in issue.bot_comments if "tftriage:reply" in each.body)


@pytest.mark.parametrize("lead", ["changelog", "source"])
@pytest.mark.parametrize("word", ["another original", "another release", "declined"])
def test_a_lead_goes_when_a_maintainer_says_otherwise(repo, inline_bot, report, lead, word):
    other, issue = repo.open_issue("It stops", "No log."), report(lead)
    assert "try 1.4.0" in told(issue)
    if word == "another original":
        issue.close(duplicate_of=other)
    elif word == "another release":
        issue.comment("/fixed-in 2.0.0", author="maintainer")
    else:
        issue.label("wontfix")
        issue.close("not_planned")
    inline_bot.run()
    assert not told(issue)


@pytest.mark.parametrize("lead", ["changelog", "source"])
def test_a_lead_stays_when_a_maintainer_confirms_it(inline_bot, report, lead):
    issue = report(lead)
    issue.comment("/fixed-in 1.4.0", author="maintainer")
    inline_bot.run()
    assert "try 1.4.0" in told(issue)


def test_no_lead_takes_the_place_of_an_overruled_match(repo, inline_bot, report):
    repo.issues[1].comment("/fixed-in 1.3.0", author="maintainer")
    other, twin = repo.open_issue("It stops", "No log."), report("source", "Gateway")
    assert "upgrade to 1.3.0" in told(twin)
    twin.close(duplicate_of=other)
    inline_bot.run()
    assert not told(twin)


def test_triage_does_not_bring_an_overruled_match_back(repo, inline_bot, report):
    other, twin = repo.open_issue("It stops", "No log."), report(None, "Gateway")
    twin.close(duplicate_of=other)
    inline_bot.run()
    twin.comment("/triage", author="maintainer")
    inline_bot.run()
    assert not told(twin)


def test_a_reply_with_a_lead_does_not_say_that_no_fix_is_known(report):
    text = told(report("source", "Gateway"))
    assert ("/issues/1)" in text, "probably fixed" in text, "No fix" in text) == (True, True, False)


def test_a_request_that_shows_a_trace_is_not_told_of_a_fix(repo, inline_bot, report):
    report("source")
    issue = repo.open_issue("[Feature request]: A clearer message for panics", crash("Widget"))
    inline_bot.run()
    assert "probably fixed" not in told(issue)


def test_a_pull_request_that_a_commit_names_is_no_source_to_lose(inline_bot, report, clone):
    issue = report("source")  # A fork's commits name the pull requests of another repository.
    clone[:] = None, ("the source was not read",)
    issue.comment("Me too", author="passer-by")
    inline_bot.run()
    assert "try 1.4.0" in told(issue)


def test_a_reply_that_had_to_stand_follows_its_bug_later(github, repo, inline_bot, report, clone):
    twin = report("source", "Gateway")
    clone[:] = None, ("the source was not read",)
    repo.issues[1].comment("/workaround Set `hush_hush = true`.", author="maintainer")
    inline_bot.run()
    assert "hush_hush" not in told(twin)
    clone[:] = FIXED, ()
    github.clock.advance(days=1)
    inline_bot.run(Job("survey"))
    assert "hush_hush" in told(twin)


def test_not_duplicate_holds_when_a_locked_reply_loses_its_source(github, repo, inline_bot, report):
    twin = report("source", "Gateway")
    twin.close()
    twin.lock()
    twin.comment("/not-duplicate", author="maintainer")
    inline_bot.run()
    repo.issues[1].delete()
    inline_bot.run()
    assert not told(twin)
