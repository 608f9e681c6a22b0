"""What an entry asks about a report besides its fault: providers, resources, words, version."""

import re
from functools import cached_property

from bot.faults.phrases import Message, words_of
from bot.faults.stock import is_symptom
from bot.match.advice import advise, predates
from bot.values.components import component_of, family, is_other_tool, running_version
from bot.values.entries import Entry
from bot.values.facts import CORE, Diagnostic, Panic, provider_of
from bot.values.reports import Report
from bot.values.versions import read_version

# A provider ships a minor release most weeks. Further from a fix than this, a fault in the same
# place is more often a new bug than the old one.
_NEAR_MINOR_RELEASES = 5
_MOST_ERRORS = 200
_CONFIGURATION = re.compile(r'^[\w"-]+ ?=|[{\[]$')  # An argument, or the start of a block.


class Context:
    """One report, prepared once for all entries."""

    def __init__(self, report: Report) -> None:
        self.report = report
        self.facts = report.facts

    @cached_property
    def panics(self) -> list[tuple[Panic, Message | None]]:
        return [(p, Message.of(p.message) if p.message else None) for p in self.facts.panics]

    @cached_property
    def errors(self) -> list[tuple[Diagnostic, Message]]:
        return [(e, Message.of(e.summary, e.detail)) for e in self.facts.errors[:_MOST_ERRORS]]

    @cached_property
    def own_words(self) -> str:
        """The title and the prose, without pasted configuration."""
        lines = (line for line in self.report.prose.splitlines() if not _CONFIGURATION.search(line))
        return "\n".join((self.report.title, *lines)).lower()

    @cached_property
    def text(self) -> str:
        errors = (f"{error.summary}\n{error.detail}" for error in self.facts.errors)
        return "\n".join((self.report.title, self.report.prose, self.report.text, *errors)).lower()

    @cached_property
    def words(self) -> str:
        return words_of(self.text)

    @cached_property
    def crashed(self) -> bool:
        said = re.search(r"\b(?:crash(?:e[sd]|ing)?|panic(?:s|ked|king)?)\b", self.own_words)
        return self.facts.crashed or bool(self.facts.panics or said)

    @cached_property
    def has_own_error(self) -> bool:
        return not all(map(is_symptom, self.facts.errors))

    @cached_property
    def _providers(self) -> set[str]:
        home = component_of(self.report.ref.repo) if self.report.ref else None
        named = [home, *self.facts.providers, *(panic.component for panic in self.facts.panics)]
        named += [provider_of(resource) for resource in self.facts.resources]
        return {family(name) for name in named if name} - {CORE}

    def may_involve(self, entry: Entry) -> bool:
        """False when the report is plainly about other providers than the entry's."""
        name = family(entry.component)
        if name == CORE or name in self._providers or not self._providers:
            return True
        return bool(self.resource_of(entry)) or mentions(self.own_words, name)

    def may_raise(self, entry: Entry, error: Diagnostic) -> bool:
        """False when the error is on another resource than the entry's, or another provider's."""
        if not error.resource or error.resource in entry.resources:
            return True
        provider = provider_of(error.resource)
        name = family(entry.component)
        return not entry.resources and (name == CORE or provider in name.replace("-", ""))

    def resource_of(self, entry: Entry) -> str | None:
        """The first of the entry's resources that the report names."""
        named = (r for r in entry.resources if r in self.facts.resources or f" {r} " in self.words)
        return next(named, None)

    def names_other_resources(self, entry: Entry) -> bool:
        return bool(entry.resources and self.facts.resources) and not self.resource_of(entry)

    def features(self, entry: Entry) -> bool:
        """Whether the report is about one of the entry's resources, rather than merely uses it."""
        affected, title = self.facts.affected_resources, self.report.title
        return any(name in affected or mentions(title, name) for name in entry.resources)

    def has_keywords(self, entry: Entry) -> bool:
        return all(mentions(self.text, keyword) for keyword in entry.keywords)

    def is_other_tool(self, entry: Entry) -> bool:
        return is_other_tool(self.facts, entry.component)

    def is_before(self, entry: Entry) -> bool:
        return predates(self.facts, entry.component, entry.introduced_in)

    def is_after(self, entry: Entry) -> bool:
        return advise(self.facts, entry.component, entry.fixed_in) == "regression"

    def is_within(self, entry: Entry) -> bool:
        """Whether the reporter's release is known to be one of those that have the bug."""
        bounded = bool(entry.introduced_in) or self._is_near_fix(entry)
        return bounded and self._is_unfixed(entry) and not self.is_before(entry)

    def is_long_before_fix(self, entry: Entry) -> bool:
        """Whether it is too old to tell that the bug was there yet."""
        return self._is_unfixed(entry) and not self.is_within(entry)

    def is_long_after_fix(self, entry: Entry) -> bool:
        return self.is_after(entry) and not self._is_near_fix(entry)

    def is_pinned(self, entry: Entry) -> bool:
        """Whether it is one of a handful: the bug came and went within the reporter's line."""
        running = running_version(self.facts, entry.component)
        first = read_version(entry.introduced_in)
        if not running or not first or not self.is_within(entry):
            return False
        return running.line == first.line and first.line in _fix_lines(entry)

    def _is_near_fix(self, entry: Entry) -> bool:
        running = running_version(self.facts, entry.component)
        if not running or self.is_other_tool(entry):
            return False
        major, minor = running.line
        lines = _fix_lines(entry)
        return any(major == a and abs(minor - b) <= _NEAR_MINOR_RELEASES for a, b in lines)

    def _is_unfixed(self, entry: Entry) -> bool:
        known = running_version(self.facts, entry.component) and not self.is_other_tool(entry)
        return bool(known and entry.fixed_in) and not self.is_after(entry)


def _fix_lines(entry: Entry) -> list[tuple[int, ...]]:
    return [fix.line for text in entry.fixed_in if (fix := read_version(text))]


def mentions(text: str, keyword: str) -> bool:
    """Whether `text` holds `keyword` as whole words, however it is spaced, quoted or cased."""
    tokens = re.findall(r"\w+|\S", keyword.lower())
    text = text.lower()
    if not all(token in text for token in tokens):
        return False
    whole = (rf"\b{token}\b" if re.match(r"\w", token) else re.escape(token) for token in tokens)
    return bool(re.search(r"[\s`'\"]{0,20}".join(whole), text))
