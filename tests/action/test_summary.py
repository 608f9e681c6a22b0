from dataclasses import replace

from bot.action.report import summary
from bot.action.run import Outcome
from bot.values.decisions import Reply
from tests.crashes import crash
from tests.histories import hostile_decision


def twins(repo):
    return [repo.open_issue("Crash", crash("Gateway")) for _ in range(2)][-1]


def test_a_dry_run_shows_the_very_comment_that_a_live_run_posts(repo, runner):
    repo.write_file(".github/tftriage.yml", "dry_run: true")
    issue = twins(repo)
    shown = runner.event().summary.partition("The comment that it would write:")[2]
    assert issue.bot_comments == []
    repo.delete_file(".github/tftriage.yml")
    runner.event()
    posted = issue.bot_comments[0].body.splitlines()[1:]
    assert "\n".join(f"> {line}".rstrip() for line in posted) in shown


def test_a_refusal_is_shown_with_what_was_done_before_it(github, repo, runner):
    github.faults.fail("POST", "/labels", status=403, times=None)
    twins(repo)
    result = runner.event()
    assert (result.status, result.outputs["verdict"]) == (1, "")
    for said in ("**Failed:**", "Done: `post a comment`", "Not done: `label crash", "> Thanks"):
        assert said in result.summary


def test_long_comments_do_not_make_github_drop_the_summary():
    long = replace(hostile_decision(1), reply=Reply("é" * 60_000, "unsent"))
    text = summary(Outcome([long] * 50))
    assert len(text.encode()) < 2**20
    assert text.endswith("The log has 43 more.")


def test_a_comment_that_anyone_may_have_edited_is_not_shown():
    standing = replace(hostile_decision(1), reply=Reply("![pixel](x)", "standing", 1))
    assert "pixel" not in summary(Outcome([standing]))
