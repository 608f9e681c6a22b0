"""Open a fake repository as a job would, and sync it."""

from bot.github import Connector
from bot.pipeline.sync.rounds import sync
from bot.pipeline.workspace import open_workspace

CONFIG = ".github/tftriage.yml"


class Syncing:
    def __init__(self, bot):
        self.bot, self.services = bot, bot.services
        self._connector = Connector(bot.services.settings.credentials)

    def open(self, repo):
        return open_workspace(self.services, self._connector, repo.name)

    def once(self, repo, **bounds):
        self.bot.miss_webhooks()
        with self.open(repo) as workspace:
            return sync(workspace, **bounds)

    def in_slices(self, repo, **bounds):
        results = [self.once(repo, **bounds)]
        while not results[-1].complete:
            assert len(results) < 200, "it never ends"
            results.append(self.once(repo, **bounds))
        return results

    def thread(self, issue):
        stored = self.bot.records(issue.repo).comments.on([issue.number])
        return [comment.body for comment in stored[issue.number]]
