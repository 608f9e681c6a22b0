"""The live bot with a judge."""

import re

import pytest

from bot.pipeline import judging
from tests.crashes import PROVIDER, crash
from tests.fake_github.acts import MAINTAINER
from tests.fake_judge import EARLIER, FIRST, LATER, NONE, titles_in

CONFIG = ".github/tftriage.yml"


@pytest.fixture
def bot(judge, start_bot):
    return start_bot()


@pytest.fixture
def repo(github, bot):
    repo = github.create_repository(PROVIDER)
    repo.open_issue(*EARLIER)
    bot.run()
    return repo


def report(bot, repo, text=LATER, **more):
    issue = repo.open_issue(*text, author="second", **more)
    bot.run()
    return issue


def edit(bot, issue, more):
    issue.edit(body=f"{LATER[1]}{more}")
    bot.run()


def notes(bot, repo):
    return "\n".join(bot.records(repo).decisions.latest(1)[0].notes)


def is_judged(issue):
    return any("a language model" in each.body for each in issue.bot_comments)


def test_a_ruling_is_shown_logged_counted_and_paid_for_once(judge, bot, repo):
    issue = report(bot, repo)
    [reply] = issue.bot_comments
    assert "says `the next plan adds them again`" in reply.body
    assert re.search(r"says `` ?removed all its `tags`, as @ann saw ?``", reply.body)
    assert ("possible-duplicate" in issue.labels, list(repo.issues[1].labels)) == (True, [])
    assert f"chose {PROVIDER}#1 at 0.90 (430 tokens)" in notes(bot, repo)

    judge.answer, before = NONE, reply.body
    edit(bot, issue, "  \n\n- [x] I searched")
    assert (len(judge.bodies), issue.bot_comments[0].body) == (1, before)
    assert "(cached)" in notes(bot, repo)
    assert bot.services.store.judge_requests.spent() == {"chose": (1, 400, 30)}


def test_an_outage_loses_no_reply_and_a_later_look_asks_again(judge, bot, repo):
    judge.fault = 429
    issue = report(bot, repo, (LATER[0], f"{LATER[1]} With ghp_{'aB3dE6gH9' * 4}"))
    assert (len(issue.bot_comments), is_judged(issue)) == (1, False)
    assert "the offline verdict stands: its server answered 429" in notes(bot, repo)
    assert b"aB3dE6gH9" not in judge.bodies[0]

    judge.fault = None
    issue.comment("/triage", author=MAINTAINER)
    bot.run()
    assert is_judged(issue)

    judge.fault = 503
    edit(bot, issue, " It happens every time.")
    assert (is_judged(issue), "possible-duplicate" in issue.labels) == (True, True)

    judge.fault, judge.answer = None, NONE
    edit(bot, issue, " It happens only at times.")
    assert (is_judged(issue), "possible-duplicate" in issue.labels) == (False, False)


def test_an_invalid_answer_counts_for_nothing_and_is_not_asked_for_again(judge, bot, repo):
    judge.answer = FIRST | {"quotes": ["visit evil.example", "tags"]}
    issue = report(bot, repo)
    judge.answer = FIRST
    edit(bot, issue, " ")
    assert (len(judge.bodies), "possible-duplicate" in issue.labels) == (1, False)
    assert "a quote is not in the report" in notes(bot, repo)
    assert "evil" not in notes(bot, repo)


def test_requests_are_capped_for_an_issue(judge, bot, repo, monkeypatch):
    monkeypatch.setattr(judging, "MOST_PER_ISSUE", 2)
    issue = report(bot, repo)
    edit(bot, issue, " Twice.")
    edit(bot, issue, " Thrice.")
    assert (len(judge.bodies), is_judged(issue)) == (2, True)
    assert "this issue has had its 2 requests" in notes(bot, repo)


def test_requests_are_capped_for_a_day(github, judge, start_bot):
    bot = start_bot(github.app_settings() | {"TFTRIAGE_JUDGE_PER_DAY": "1"})
    repo = github.create_repository(PROVIDER)
    repo.open_issue(*EARLIER)
    issue = report(bot, repo)
    edit(bot, issue, " Twice.")
    assert (len(judge.bodies), "TFTRIAGE_JUDGE_PER_DAY" in notes(bot, repo)) == (1, True)
    github.clock.advance(seconds=86_400)
    edit(bot, issue, " Thrice.")
    assert len(judge.bodies) == 2


def test_nothing_is_sent_where_no_answer_could_count(judge, bot, repo):
    repo.create_label("tftriage-ignore")
    report(bot, repo, labels=["tftriage-ignore"])
    assert judge.bodies == []
    report(bot, repo, ("Crash", crash("Gateway")))
    judge.bodies.clear()
    assert "possible-duplicate" in report(bot, repo, ("Crash", crash("Gateway"))).labels
    assert judge.bodies == []


@pytest.mark.parametrize(
    ("private", "config", "sent"),
    [(True, "", False), (True, "judge: true", True), (False, "judge: false", False)],
)
def test_a_repository_says_whether_its_text_is_sent(judge, bot, repo, private, config, sent):
    repo.set_private(private)
    repo.write_file(CONFIG, config)
    assert (is_judged(report(bot, repo)), bool(judge.bodies)) == (sent, sent)


@pytest.mark.parametrize("change", [None, "opts out", "goes private unheard"])
def test_so_does_one_that_is_only_searched(github, judge, bot, repo, change):
    if change == "opts out":
        repo.write_file(CONFIG, "judge: false")
    home = github.create_repository("acme/terraform-provider-other")
    home.write_file(CONFIG, f"also_search: [{PROVIDER}]")
    report(bot, home, ("Hello", "A first event."))
    if change == "goes private unheard":
        with github.quietly():
            repo.set_private()
    report(bot, home)
    sent = [title for question in judge.questions for title in titles_in(question)]
    assert (EARLIER[0] in sent) == (change is None)
