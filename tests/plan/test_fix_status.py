import re
from dataclasses import replace
from itertools import product

from bot.plan.comment import write_comment
from bot.plan.labels import labels_for
from bot.values.issues import IssueRef
from bot.values.matches import Dismissal, OpenPull, Resolution
from tests.plan.samples import FACTS, REPO, config, findings, match

REQUEST = replace(FACTS, kind="request")


def request(**changes):
    return findings(match(title="Add tags", reasons=(), **changes), facts=REQUEST)


def test_a_repeated_request_is_asked_for_a_vote():
    assert write_comment(request(copies=2), config("messages: {greeting: '', footer: ''}")) == (
        f"""\
This looks like something that was asked for before.

**[#7](https://redirect.github.com/{REPO}/issues/7)** (open, asked for again twice): Add tags

- Please add a 👍 to that issue, so that the interest is counted there."""
    )


def test_a_request_never_hears_of_bugs_fixes_or_upgrades():
    resolutions = [
        *map(Resolution, ["open", "closed", "not_planned", "duplicate", "unknown"]),
        Resolution("closed", fixed_in=("1.3.0",)),
        Resolution("closed", unreleased=True),
        Resolution("closed", dismissal=Dismissal("no-bug", "")),
        Resolution("open", open_pull=OpenPull(IssueRef(REPO, 9), by_maintainer=True)),
    ]
    settings = config("reply: {ask_for_missing: true}\ncomponent: other")
    for resolution, verdict, advice in product(
        resolutions, ["duplicate", "related"], ["upgrade", "regression", "unfixed"]
    ):
        found = request(resolution=resolution, verdict=verdict, advice=advice)
        said = " ".join([write_comment(found, settings), *labels_for(found, settings)])
        assert not re.search("bug|fix|upgrad|regress|problem|crash|panic", said, re.IGNORECASE)
        assert ("👍" in said) == (resolution.state in ("open", "unknown"))
        assert ("possible-duplicate" in said) == (verdict == "duplicate")
