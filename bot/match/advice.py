"""What a bug's releases mean for the version that a reporter runs."""

from collections.abc import Iterable

from bot.values.components import FORKED_IN, is_other_tool, running_version
from bot.values.facts import CORE, Facts
from bot.values.matches import Advice
from bot.values.versions import Version, read_version


def advise(facts: Facts, component: str | None, fixed_in: Iterable[str]) -> Advice:
    """Whether the reporter's version of `component` is from before the fix, or should have it."""
    recorded = tuple(fixed_in)
    if not recorded:
        return "unfixed"
    running = running_version(facts, component)
    fix = running and _fix_for(running, _comparable(facts, component, recorded))
    if not running or not fix:
        return "unknown"
    if running.latest < fix.earliest:
        return "upgrade"
    return "regression" if running.earliest >= fix.earliest else "unknown"


def upgrade_target(facts: Facts, component: str | None, fixed_in: Iterable[str]) -> str | None:
    """The release to move to: the fix nearest the reporter's line, or the newest if none is stated.

    None when the reporter should have the fix already, or it was released for the other tool.
    """
    recorded = tuple(fixed_in)
    if advise(facts, component, recorded) == "regression":
        return None
    fix = _fix_for(running_version(facts, component), _comparable(facts, component, recorded))
    if not fix or (is_other_tool(facts, component) and facts.tool == "opentofu"):
        return None
    return fix.text


def predates(facts: Facts, component: str | None, introduced_in: str | None) -> bool:
    """Whether the reporter's version is certainly older than the bug."""
    running = running_version(facts, component)
    firsts = _comparable(facts, component, [introduced_in or ""])
    if not running or not firsts:
        return False
    # The prereleases of the release that brought a bug usually have it too.
    return running.latest[0] < firsts[0].earliest[0] or (
        bool(firsts[0].prerelease) and running.latest < firsts[0].earliest
    )


def _comparable(facts: Facts, component: str | None, releases: Iterable[str]) -> list[Version]:
    """Those releases whose numbers mean the same to the reporter's tool."""
    versions = [version for text in releases if (version := read_version(text))]
    if not is_other_tool(facts, component):
        return versions
    # OpenTofu inherits all that Terraform released before the fork, and nothing else is shared.
    return [version for version in versions if component == CORE and version.line < FORKED_IN]


def _fix_for(running: Version | None, fixes: list[Version]) -> Version | None:
    """The fix on the reporter's minor line, or else the newest of their major, or the newest."""
    numbers = running.numbers if running else ()
    if on_line := [fix for fix in fixes if fix.line == numbers[:2]]:
        return min(on_line, key=lambda fix: fix.earliest)
    on_major = [fix for fix in fixes if fix.numbers[:1] == numbers[:1]]
    return max(on_major or fixes, key=lambda fix: fix.earliest, default=None)
