"""The changelog entries that answer a report: a later release fixes or adds what it is about."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import timedelta
from functools import cached_property

from bot.extract.secrets import redact
from bot.history.changelog import Changelog, ChangelogEntry, Release
from bot.history.changelog_topics import EntryTopic, ReportTopic, read_entry, read_topic
from bot.values.components import running_version
from bot.values.matches import ChangelogAnswer
from bot.values.reports import Report
from bot.values.versions import Version, order, read_version

MOST_ANSWERS = 2
MOST_RESOURCES = 3  # A report that names more is about none of them in particular.
# The share of an entry's other words that the report must have. Chosen on the development reports.
LEAST_SHARED = 0.5
LONGEST_WAIT = timedelta(days=3 * 365)  # A fix this long after a report is mostly of another fault.


@dataclass(frozen=True)
class _Line:
    release: Release
    version: Version
    entry: ChangelogEntry
    topic: EntryTopic


class ChangelogIndex:
    """One component's released entries by resource. Keep it to answer many reports."""

    def __init__(self, changelog: Changelog, component: str | None) -> None:
        self._component = component
        self._prefix = f"{component}_".replace("-beta", "")
        self._releases = [
            (release, version)
            for release in sorted(changelog.releases, key=lambda each: order(each.version or ""))
            if release.released
            and (version := read_version(release.version))
            and not version.prerelease
        ]
        self._by_resource: dict[str, list[_Line]] = {}

    def answers(self, report: Report) -> tuple[ChangelogAnswer, ...]:
        """Best first. None is from a release that the reporter has, or may have."""
        running = running_version(report.facts, self._component)
        if not self._releases or not (running or report.created_at):
            return ()
        topic = read_topic(report, self._prefix, self._resources)
        if len(topic.resources) > MOST_RESOURCES:
            return ()
        topics = {resource: topic.without(resource) for resource in topic.resources}
        found = [
            (strength, line)
            for resource in topics
            for line in self._about(resource)
            if (strength := _strength(line.topic, topics[resource]))
        ]
        later = [each for each in found if _is_later(each[1], running, report)]
        # What a release that they have already added is not what they lack. Nor is its backport.
        had = [line for _, line in found if not _is_later(line, running, report)]
        later = [each for each in later if not any(_repeats(each[1], old) for old in had)]
        later = [each for each in later if _is_timely(each[1], topic, report)]
        later.sort(key=lambda each: (-each[0], each[1].version.earliest))
        return tuple(_distinct(line for strength, line in later if strength == later[0][0]))

    @cached_property
    def _resources(self) -> dict[str, str]:
        text = " ".join(each.text for release, _ in self._releases for each in release.entries)
        names = re.findall(rf"{re.escape(self._prefix)}([a-z\d_]+)", text)
        return {name.replace("_", ""): self._prefix + name for name in names}

    def _about(self, resource: str) -> list[_Line]:
        if resource not in self._by_resource:
            name = resource.removeprefix(self._prefix)
            lines = (
                _Line(release, version, entry, read_entry(entry, self._prefix))
                for release, version in self._releases
                for entry in release.entries
                if name in entry.text or name in entry.parent
            )
            self._by_resource[resource] = [line for line in lines if resource in line.topic.types]
        return self._by_resource[resource]


def _is_later(line: _Line, running: Version | None, report: Report) -> bool:
    if running:
        return running.latest < line.version.earliest
    day, reported = line.release.day, report.created_at
    return bool(day and reported and day > reported.date())


def _is_timely(line: _Line, topic: ReportTopic, report: Report) -> bool:
    if not line.release.day or not report.created_at:
        return True
    wait = line.release.day - report.created_at.date()
    if line.topic.kind == "fix":
        return wait < LONGEST_WAIT
    return topic.asks or wait > timedelta()  # Else they may be using it, on a version misread.


def _repeats(line: _Line, earlier: _Line) -> bool:
    return line.topic == earlier.topic


def _distinct(lines: Iterable[_Line]) -> Iterator[ChangelogAnswer]:
    """Of the earliest release only: later entries in the same words refine what it brought."""
    shown: list[_Line] = []
    for line in lines:
        is_new = all(line.version == each.version and not _repeats(line, each) for each in shown)
        if is_new and len(shown) < MOST_ANSWERS:
            shown.append(line)
            yield ChangelogAnswer(line.version.text, redact(line.entry.text))


def _strength(entry: EntryTopic, report: ReportTopic) -> float:
    """0 unless the entry answers the report; else higher as it accounts for more of the title."""
    if entry.kind == "other" or report.data_source not in entry.data_source:
        return 0
    if entry.kind == "new":  # The report must ask for the resource, and not for something in it.
        return float(report.may_ask and len(report.title) <= 1)
    words = entry.words - report.resource_words
    shared = words & report.said
    if not entry.symptoms <= report.symptoms or len(shared) < LEAST_SHARED * len(words):
        return 0

    titled = [each for each in entry.attributes if report.title_names(each)]
    named = titled or [each for each in entry.attributes if each.name in report.names]
    # A small number turns up anywhere, so it must be in the title or go with an attribute that is.
    said = entry.values & report.values
    values = {each for each in said if len(each) > 2 or titled or each in report.names}
    covered = shared.union(values, *(each.words for each in named))
    explains = len(report.title & covered) / max(len(report.title), 1)
    in_same_block = entry.containers - report.resource_words <= report.written

    answers: object
    if entry.kind == "add" and entry.values:  # It accepts more than before.
        answers = values and (named or any(each in report.heading for each in values))
    elif not entry.attributes:  # Plain words must say most of what the title does.
        is_alike = len(words & report.title) >= 2 and words == shared and explains > LEAST_SHARED
        answers = is_alike and (entry.kind == "fix" or report.may_ask)
    elif entry.kind == "fix":  # One attribute has many faults over the years.
        tells_how = entry.symptoms or values or len(shared) >= 2
        stated = report.title_symptoms
        is_other = entry.symptoms and stated and stated.isdisjoint(entry.symptoms)
        answers = named and in_same_block and tells_how and not (is_other or report.is_request)
    else:
        is_clear = explains > LEAST_SHARED or (in_same_block and entry.containers)
        answers = report.may_ask and ((titled and is_clear) or _is_wanted(entry, report))
    return 1 + explains if answers else 0


def _is_wanted(entry: EntryTopic, report: ReportTopic) -> bool:
    """The attribute did not exist yet, so whoever spells it out means it."""
    is_plain = report.asks and len(entry.attributes) == 1 and not entry.words
    return any(
        ("_" in each.name and each.name in report.written and each.words & report.title)
        or (report.title_names(each) and len(each.words) > 2)
        or (is_plain and report.title_names(each) and report.title_spells(each))
        for each in entry.attributes
    )
