"""What became of a matched bug, and what that means on the reporter's version, in a sentence."""

from bot.match.advice import upgrade_target
from bot.plan import inert
from bot.plan.routing import name_of
from bot.values.components import running_version
from bot.values.facts import Facts
from bot.values.matches import Match

MAX_RELEASES_NAMED = 4


def fix_status(match: Match, facts: Facts) -> str:
    if not match.fixed_in:
        return _without_a_release(match)
    releases = listing([_version(each) for each in match.fixed_in[:MAX_RELEASES_NAMED]])
    of = f" of {name_of(match.component)}" if match.component else ""
    plural = "s" if len(match.fixed_in) > 1 else ""
    fixed = f"Fixed in version{plural} {releases}{of}."
    return f"{fixed} {_on_this_version(match, facts)}"


def listing(items: list[str]) -> str:
    """`a, b and c`."""
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def _version(text: str) -> str:
    return inert.line(text, 40)


def _without_a_release(match: Match) -> str:
    if match.resolution.unreleased:
        return "Fixed, but not released yet."
    return {
        "open": "No fix is known yet.",
        "closed": "No release with a fix is recorded. Its thread may say more.",
        "not_planned": "It was closed without a fix. Its thread may say why.",
        "duplicate": "Its thread may name the issue that tracks it.",
        "unknown": "No fix is recorded.",
    }[match.resolution.state]


def _on_this_version(match: Match, facts: Facts) -> str:
    running = running_version(facts, match.component)
    target = upgrade_target(facts, match.component, match.fixed_in)
    sure = match.verdict == "duplicate"
    yours = f"You are on {_version(running.text)}" if running else "You are on a later version"
    if match.advice == "regression" and sure:
        return f"{yours}, which should have that fix, so **this may be a regression**."
    if match.advice == "regression":
        return f"{yours}, which should have that fix, so yours may well be another problem."
    if match.advice == "upgrade" and running and target:
        upgrade = f"upgrade to {_version(target)} or later"
        if sure:
            return f"{yours}, so **{upgrade}**."
        return f"{yours}: if it is the same problem, {upgrade}."
    if target and match.component:
        return f"If you are on a version before {_version(target)}, try upgrading."
    return "The report does not tell whether your version has that fix."
