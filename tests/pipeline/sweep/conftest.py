from datetime import timedelta

import pytest

from bot.github import Connector
from bot.pipeline.sweep import sweep
from bot.pipeline.workspace import open_workspace

REPO = "acme/terraform-provider-demo"


@pytest.fixture
def repo(github, inline_bot):
    return github.create_repository(REPO)


@pytest.fixture
def run(github, inline_bot):
    connector = Connector(github.credentials())

    def run(**options):
        with open_workspace(inline_bot.services, connector, REPO) as workspace:
            return sweep(workspace, **options)

    return run


@pytest.fixture
def closed(github, repo):
    def closed(count, days, open_one=repo.open_issue, apart=timedelta(seconds=1)):
        """The first is the oldest, and the last was closed `days` ago."""
        last, issues = github.clock.now() - timedelta(days=days), []
        with github.quietly():
            for place in reversed(range(count)):
                issues.append(open_one("Old", at=last - place * apart))
                issues[-1].close(at=last - place * apart)
        return issues

    return closed


@pytest.fixture
def outcome():
    return lambda issues: [(issue.locked, len(issue.bot_comments)) for issue in issues]
