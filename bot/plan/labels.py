"""The labels that a report's facts and matches earn."""

from collections.abc import Iterable
from fnmatch import fnmatchcase

from packaging.specifiers import SpecifierSet

from bot.config import Config
from bot.config.schema import LabelRule
from bot.plan.findings import Findings
from bot.values.facts import CORE, OPENTOFU, Facts
from bot.values.versions import read_version


def labels_for(findings: Findings, config: Config) -> tuple[str, ...]:
    labels = config.labels
    if not labels.enabled:
        return ()
    advice = {match.advice for match in findings.matches if match.verdict == "duplicate"}
    if advice and findings.is_request:  # A feature cannot come back.
        advice = {"unfixed"}
    earned = [
        labels.crash if findings.crashed else None,
        labels.duplicate if advice - {"regression"} else None,
        labels.regression if "regression" in advice else None,
        labels.bad_release if findings.bad_release else None,
        *(rule.label for rule in labels.rules if _holds(rule, findings)),
    ]
    return distinct(filter(None, earned))


def distinct(labels: Iterable[str]) -> tuple[str, ...]:
    """Each label once. Like GitHub, this ignores case."""
    first: dict[str, str] = {}
    for label in labels:
        first.setdefault(label.lower(), label)
    return tuple(first.values())


def among(label: str | None, labels: Iterable[str]) -> bool:
    return label is not None and label.lower() in {each.lower() for each in labels}


def _holds(rule: LabelRule, findings: Findings) -> bool:
    facts = findings.facts
    return (
        rule.panic in (None, findings.crashed)
        and (not rule.component or _crashed_in(facts, rule.component))
        and (not rule.resources or _affects(facts, rule.resources))
        and all(_runs(facts, component, span) for component, span in rule.versions.items())
    )


def _crashed_in(facts: Facts, component: str) -> bool:
    if component == OPENTOFU and facts.tool == "opentofu":
        component = CORE
    return any(panic.component == component for panic in facts.panics)


def _affects(facts: Facts, patterns: Iterable[str]) -> bool:
    resources = facts.affected_resources or facts.resources
    return any(fnmatchcase(resource, pattern) for pattern in patterns for resource in resources)


def _runs(facts: Facts, component: str, span: str) -> bool:
    """A prerelease counts as its release, so that 4.0.0-beta1 is a 4.x."""
    version = read_version(facts.version_of(component))
    if not version or (component == OPENTOFU and facts.tool != "opentofu"):
        return False
    # A vague version, such as 4.2, is in range only if all that it may stand for is.
    ends = (version.earliest[0], version.latest[0])
    return all(SpecifierSet(span).contains(".".join(map(str, end))) for end in ends)
