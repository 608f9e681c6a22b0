"""All that was learnt about one report."""

from dataclasses import dataclass

from bot.config import Config
from bot.values.facts import Facts
from bot.values.issues import GITHUB
from bot.values.matches import ChangelogAnswer, Match, Resolution
from bot.values.source import Source
from bot.values.urls import Urls


@dataclass(frozen=True, slots=True)
class Findings:
    facts: Facts
    matches: tuple[Match, ...] = ()  # Best first, with history and advice filled in.
    secrets: tuple[str, ...] = ()  # Kinds, in plain words.
    repo: str | None = None  # Where the report was filed.
    web_url: str = GITHUB
    bad_release: bool = False  # Several people report this new fault on the newest release.
    logs_unread: bool = False  # A log is linked but was not read, so none is asked for.
    lenders: tuple[str, ...] = ()  # The other repositories whose entries matched.
    changelog: tuple[ChangelogAnswer, ...] = ()  # Of one release, best first.
    source: Source | None = None
    own: Resolution | None = None  # What became of this very issue, where a source has a fix.

    @property
    def urls(self) -> Urls:
        return Urls(self.web_url, in_comment=True)

    @property
    def crashed(self) -> bool:
        return not self.is_request and (self.facts.crashed or bool(self.facts.panics))

    @property
    def is_request(self) -> bool:
        return self.facts.kind == "request"

    def shown(self, config: Config) -> tuple[Match, ...]:
        """The matches that the reply lists: duplicates first, and each issue once."""
        verdicts = ("duplicate", "related") if config.reply.related else ("duplicate",)
        listed: dict[object, Match] = {}
        for verdict in verdicts:
            for match in self.matches:
                if match.verdict == verdict:
                    listed.setdefault((match.issue, match.entry and match.entry.slug), match)
        return tuple(listed.values())[: config.reply.max_matches]
