"""What the bot would say about a text. Follows no link, and writes nothing anywhere."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from typing import Any

from bot.config import Config
from bot.extract import read_report, split_title
from bot.extract.secrets import find_secrets
from bot.knowledge.loading import bundled_entries, overlay
from bot.match.decide import match_entries
from bot.plan.comment import write_comment
from bot.plan.findings import Findings
from bot.plan.labels import labels_for
from bot.values.entries import Entry
from bot.values.facts import Facts
from bot.values.issues import GITHUB
from bot.values.matches import ChangelogAnswer, Match
from bot.values.reports import Report
from bot.values.source import Source

Search = Callable[[Report], Sequence[Match]]
ReadSource = Callable[[Facts], Source | None]


@dataclass(frozen=True)
class Preview:
    facts: Facts
    matches: tuple[Match, ...]
    labels: tuple[str, ...]
    comment: str | None
    changelog: tuple[ChangelogAnswer, ...] = ()
    source: Source | None = None

    def as_json(self) -> dict[str, Any]:
        return {
            "facts": self.facts.as_json(),
            "matches": [match.as_json() for match in self.matches],
            "labels": list(self.labels),
            "comment": self.comment,
            "source": self.source and self.source.as_json(),
            "changelog": [each.as_json() for each in self.changelog],
        }


def preview(
    text: str,
    search: Search,
    config: Config,
    *,
    repo: str | None = None,
    web_url: str = GITHUB,
    read_source: ReadSource | None = None,
    changelog: Callable[[Report], tuple[ChangelogAnswer, ...]] = lambda _: (),
) -> Preview:
    """The first line of `text` is its title."""
    title, body = split_title(text)
    report = read_report(title, body, repo=repo)
    findings = Findings(report.facts, tuple(search(report)), find_secrets(text), repo, web_url)
    source = read_source(report.facts) if read_source else None
    findings = replace(findings, changelog=changelog(report), source=source)
    comment = write_comment(findings, config)
    return Preview(
        findings.facts,
        findings.matches,
        labels_for(findings, config),
        comment,
        findings.changelog,
        findings.source,
    )


def among_entries(entries: Sequence[Entry]) -> Search:
    """A search of knowledge alone, which needs neither the database nor the model."""
    return lambda report: match_entries(report, entries)


def preview_alone(
    text: str,
    extra: Sequence[Entry] = (),
    repo: str | None = None,
    read_source: ReadSource | None = None,
) -> Preview:
    """With the default config, against the bundled entries and `extra`."""
    return preview(
        text,
        among_entries(overlay(bundled_entries(), extra)),
        Config(),
        repo=repo,
        read_source=read_source,
    )
