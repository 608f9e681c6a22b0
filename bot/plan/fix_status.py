"""What became of a matched bug or request, and what that means on the reporter's version."""

from bot.match.advice import upgrade_target
from bot.plan import inert
from bot.plan.findings import Findings
from bot.plan.routing import name_of
from bot.values.components import running_version
from bot.values.facts import Facts
from bot.values.matches import Match, OpenPull
from bot.values.urls import issue_link

MAX_RELEASES_NAMED = 4


def fix_status(match: Match, findings: Findings) -> str:
    if findings.is_request:
        return _request_status(match, findings)
    if not match.fixed_in:
        return _without_a_release(match, findings)
    return f"Fixed in {_releases(match)}. {_on_this_version(match, findings.facts)}"


def listing(items: list[str]) -> str:
    """`a, b and c`."""
    return " and ".join(filter(None, [", ".join(items[:-1]), *items[-1:]]))


def _version(text: str) -> str:
    return inert.line(text, 40)


def _releases(match: Match) -> str:
    releases = listing([_version(each) for each in match.fixed_in[:MAX_RELEASES_NAMED]])
    of = f" of {name_of(match.component)}" if match.component else ""
    return f"version{'s' if len(match.fixed_in) > 1 else ''} {releases}{of}"


def _without_a_release(match: Match, findings: Findings) -> str:
    resolution = match.resolution
    if resolution.unreleased:
        return "Fixed, but not released yet."
    if resolution.dismissal:
        how = "as not a bug" if resolution.dismissal.ground == "no-bug" else "without a fix"
        return f"It was closed {how}. {_where_it_says_why(match, findings)}"
    if resolution.open_pull:
        return f"A fix is {_progress(resolution.open_pull, findings)}."
    return {
        "open": "No fix is known yet.",
        "closed": "No release with a fix is recorded. Its thread may say more.",
        "not_planned": "It was closed without a fix. Its thread may say why.",
        "duplicate": "Its thread may name the issue that tracks it.",
        "unknown": "No fix is recorded.",
    }[resolution.state]


def _request_status(match: Match, findings: Findings) -> str:
    """It has no word of bugs, fixes or upgrades."""
    resolution = match.resolution
    if match.fixed_in:
        return f"It was released in {_releases(match)}."
    if resolution.unreleased:
        return "It is done, but not released yet."
    if resolution.dismissal or resolution.state == "not_planned":
        return f"It was closed without a change. {_where_it_says_why(match, findings)}"
    if resolution.state in ("closed", "duplicate"):
        return "Its thread may say what became of it."
    ask = "Please" if match.verdict == "duplicate" else "If it asks for the same, please"
    vote = f"{ask} add a \N{THUMBS UP SIGN} to that issue, so that the interest is counted there."
    pull = resolution.open_pull
    return f"A change is {_progress(pull, findings)}. {vote}" if pull else vote


def _progress(pull: OpenPull, findings: Findings) -> str:
    """Anyone can open a pull request, so a stranger's is not vouched for."""
    url = findings.urls.issue(pull.ref.repo, pull.ref.number)
    link = issue_link(pull.ref, findings.repo, url)
    return f"under way in {link}" if pull.by_maintainer else f"proposed in {link}, but not merged"


def _where_it_says_why(match: Match, findings: Findings) -> str:
    dismissal = match.resolution.dismissal
    if not dismissal or dismissal.answer_url is None:
        return "Its thread may say why."
    url = findings.urls.comment(dismissal.answer_url, match.issue)
    return f"See [a maintainer's answer]({url})."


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
