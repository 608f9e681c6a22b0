"""What the reply, `check` and the drafts make of the source."""

import json
from dataclasses import replace

import pytest
from click.testing import CliRunner

from bot.cli.check import check_command
from bot.cli.knowledge import new_command
from bot.cli.learn import learn_command
from bot.config import Config
from bot.extract import extract_facts
from bot.knowledge.schema import parse_entry
from bot.plan.comment import write_comment
from bot.plan.findings import Findings
from bot.values.issues import IssueRef
from bot.values.matches import ChangelogAnswer, Dismissal, Match, Resolution
from bot.values.source import Change, Source
from tests.clones import GUARDED, PATH, History
from tests.crashes import PROVIDER, crash

REPORT = f"Crash on apply\n\n{crash('Gateway')}"
LINE = Source(PROVIDER, "demo", "v1.2.3", "a" * 40, "a (b).go", 52, suspect=Change("c" * 40))
FIXED = replace(LINE, fix=Change("f" * 40, 7, ("1.1.9", "1.2.4", "1.3.0")))


def reply(source, resolution=None, **more):
    twin = Match(IssueRef(PROVIDER, 1), "Crash", 1, "duplicate", (), resolution=resolution)
    matches = (twin,) if resolution else ()
    findings = Findings(extract_facts(REPORT), matches, repo=PROVIDER, source=source, **more)
    return write_comment(findings, Config())


def test_a_permalink_only_joins_a_reply_that_is_due():
    assert reply(LINE) is None
    due = reply(LINE, Resolution("open"))
    assert f"/{PROVIDER}/blob/{'a' * 40}/a%20%28b%29.go#L52)" in due
    assert "new in this release: it came with commit [`cccccccccc`]" in due


def test_a_probable_fix_earns_a_reply_with_the_release_on_the_reporters_line():
    for text in (reply(FIXED), reply(FIXED, Resolution("open"))):
        assert "probably fixed by commit [`ffffffffff`]" in text
        assert "**try 1.2.4 or later**" in text
        assert text.count("The crash is at") == 1


@pytest.mark.parametrize(
    "other",
    [
        {"resolution": Resolution("closed", fixed_in=("2.0.0",))},
        {"resolution": Resolution("closed", unreleased=True)},
        {"resolution": Resolution("closed", dismissal=Dismissal("no-bug", None))},
        {"own": Resolution("open", fixed_in=("2.0.0",))},
        {"changelog": (ChangelogAnswer("2.0.0", "Fix a crash"),)},
    ],
)
def test_it_yields_to_whatever_says_otherwise(other):
    assert "probably" not in (text := reply(FIXED, **other) or "")
    assert "1.2.4" not in text


def test_the_commands_take_a_clone(tmp_path, github, inline_bot):
    history = History(tmp_path / "clone")
    fix = history.commit("Fix", GUARDED, "v1.2.4")
    repo = github.create_repository(PROVIDER)
    repo.open_issue("Crash on apply", crash("Gateway"))
    inline_bot.run()

    def run(command, *arguments):
        return CliRunner().invoke(command, arguments, input=REPORT, catch_exceptions=False).stdout

    source = ("--source", str(history.folder))
    assert json.loads(run(check_command, "-", "--json"))["source"] is None
    assert json.loads(run(check_command, "-", "--json", *source))["source"] == {
        "tag": "v1.2.3",
        "path": PATH,
        "line": 52,
        "fix": {"commit": fix, "pull_request": None, "releases": ["1.2.4"]},
        "suspect": None,
    }
    run(learn_command, PROVIDER, "--out", str(tmp_path / "drafts"), *source)
    (learnt,) = (tmp_path / "drafts").glob("*.yaml")
    for draft in (learnt.read_text(), run(new_command, "-", "--issue", f"{PROVIDER}#1", *source)):
        assert parse_entry(draft, "draft.yaml").fixed_in == ("1.2.4",)
        assert f"/commit/{fix}" in draft
        assert "only probably the fix" in draft
