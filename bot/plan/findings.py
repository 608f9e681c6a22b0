"""All that was learnt about one report."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Self

from bot.config import Config
from bot.values.facts import Facts
from bot.values.issues import GITHUB
from bot.values.matches import ChangelogAnswer, Match, Resolution
from bot.values.source import Source
from bot.values.urls import Urls
from bot.values.versions import same_version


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
    own: Resolution | None = None  # What became of this very issue, where that could matter.

    @property
    def urls(self) -> Urls:
        return Urls(self.web_url, in_comment=True)

    @property
    def crashed(self) -> bool:
        return not self.is_request and (self.facts.crashed or bool(self.facts.panics))

    @property
    def is_request(self) -> bool:
        return self.facts.kind == "request"

    def without_suggestions(self) -> Self:
        return replace(self, matches=(), source=None, changelog=())

    def overrules(self, lead: Sequence[str]) -> bool:
        """Whether this issue's record, or a duplicate's, knows better than a lead's releases.

        An issue that is merely open, or an entry without a fix, does not say that there is none.
        """
        duplicates = [match for match in self.matches if match.verdict == "duplicate"]
        own = self.own or Resolution()
        confirmed = any(same_version(a, b) for a in own.fixed_in for b in lead)
        return (
            any(match.fixed_in or match.resolution.rules_out_a_release for match in duplicates)
            or own.rules_out_a_release
            or (bool(own.fixed_in) and not confirmed)
        )

    def shown(self, config: Config) -> tuple[Match, ...]:
        """The matches that the reply lists: duplicates first, and each issue once."""
        verdicts = ("duplicate", "related") if config.reply.related else ("duplicate",)
        listed: dict[object, Match] = {}
        for verdict in verdicts:
            for match in self.matches:
                if match.verdict == verdict:
                    listed.setdefault((match.issue, match.entry and match.entry.slug), match)
        return tuple(listed.values())[: config.reply.max_matches]
