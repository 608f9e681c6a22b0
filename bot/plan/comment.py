"""The reply to a report. It is plain Markdown, without HTML, so it also reads well as text."""

from collections.abc import Iterator, Sequence
from urllib.parse import quote

from bot.config import Config
from bot.plan import inert
from bot.plan.changelog import changelog_blocks
from bot.plan.findings import Findings
from bot.plan.fix_status import fix_status, listing
from bot.plan.routing import Route, name_of, route
from bot.plan.source import crashed_line, probable_fix
from bot.values.components import tool_of
from bot.values.facts import CORE, OPENTOFU, Facts, Panic
from bot.values.matches import Match
from bot.values.urls import issue_link, without_backlinks

MAX_REASONS = 3
MAX_FACTS_OF_A_KIND = 3
MAX_WORKAROUND_LENGTH = 9_000  # Six of these stay within GitHub's 65,536 characters.

_STATES = {
    "open": "open",
    "closed": "closed",
    "not_planned": "closed as not planned",
    "duplicate": "closed as a repeat",
}


def write_comment(findings: Findings, config: Config) -> str | None:
    """The reply without its hidden marker, or None when there is nothing to say."""
    if not config.reply.enabled:
        return None
    leads = [*changelog_blocks(findings, config), *probable_fix(findings)]
    news = [
        *_secrets_warning(findings, config),
        *_matches(findings, config, before_lead=bool(leads)),
        *leads,
        *_routing(findings, config),
        *_request(findings, config),
    ]
    if not news:
        return None
    greeting = config.messages.greeting.format()
    read = "" if findings.is_request else _what_was_read(findings.facts)
    ending = "\n\n".join(filter(None, [read, _footer(findings, config, leads)]))
    blocks = [greeting, *news, *crashed_line(findings), "---" if ending else "", ending]
    return inert.without_keywords("\n\n".join(filter(None, blocks)))


def _secrets_warning(findings: Findings, config: Config) -> Iterator[str]:
    if findings.secrets and config.reply.secrets:
        kinds = listing([inert.line(kind, 60) for kind in findings.secrets])
        yield config.messages.secrets.format(kinds=kinds)


def _matches(findings: Findings, config: Config, *, before_lead: bool) -> Iterator[str]:
    shown, messages = findings.shown(config), config.messages
    duplicates = [match for match in shown if match.verdict == "duplicate"]
    related = [match for match in shown if match.verdict == "related"]
    came_back = all(match.advice == "regression" for match in duplicates)
    known = messages.regression if came_back else messages.known
    given: set[str] = set()
    for heading, group in (
        (messages.requested if findings.is_request else known, duplicates),
        (messages.related, related),
    ):
        if group:
            yield heading.format()
        for match in group:
            yield from _match(match, findings, before_lead)
            workarounds = _workarounds(match, findings) if config.reply.workarounds else ()
            for workaround in workarounds:
                if workaround not in given:
                    given.add(workaround)
                    yield workaround


def _match(match: Match, findings: Findings, before_lead: bool) -> Iterator[str]:
    link = issue_link(match.issue, findings.repo, findings.urls.match(match))
    times = {1: "once", 2: "twice"}.get(match.copies, f"{match.copies} times")
    again = "asked for again" if findings.is_request else "reported again"
    details = [
        _STATES.get(match.resolution.state),
        f"{again} {times}" if match.copies else None,
    ]
    aside = f" ({', '.join(filter(None, details))})" if any(details) else ""
    yield f"**{link}**{aside}: {inert.line(match.title)}".rstrip(": ")
    reasons = "; ".join(
        f"{reason.text} {inert.code(reason.quote)}" if reason.quote else reason.text
        for reason in match.reasons[:MAX_REASONS]
    )
    # "No fix is known" would contradict the lead that follows.
    is_moot = before_lead and match.verdict == "duplicate" and match.resolution.state == "open"
    status = None if is_moot else fix_status(match, findings)
    points = [f"Why: {reasons}." if reasons else None, status]
    yield "\n".join(f"- {point}" for point in points if point)


def _workarounds(match: Match, findings: Findings) -> Iterator[str]:
    """An entry's stands in for a comment's, but not for a /workaround that it does not hold."""
    label = "Workaround" if match.verdict == "duplicate" else "Its workaround"
    said = match.resolution.workaround
    if match.entry and (reviewed := match.entry.workaround):
        yield f"{label}:\n\n{_quoted(without_backlinks(reviewed.strip()))}"
        if not (said and said.commanded) or "".join(said.text.split()) in "".join(reviewed.split()):
            return
    if said and (text := inert.passage(said.text)):
        url = findings.urls.comment(said.url, match.issue)
        yield f"{label}, from [a comment]({url}) by {inert.code(said.author)}:\n\n{_quoted(text)}"


def _quoted(markdown: str) -> str:
    """A block quote, which also ends any code block that was left open in it."""
    quoted = "\n".join(f"> {line}".rstrip() for line in markdown.splitlines())
    return (
        quoted if len(quoted) <= MAX_WORKAROUND_LENGTH else f"{quoted[:MAX_WORKAROUND_LENGTH]}..."
    )


def _routing(findings: Findings, config: Config) -> Iterator[str]:
    found = route(findings, config) if config.reply.routing else None
    if not found or findings.is_request:
        return
    component = name_of(found.component)
    # Nobody is sent off to report a bug that is known, unless it has come back.
    if any(m.verdict == "duplicate" and m.advice != "regression" for m in findings.shown(config)):
        yield config.messages.routing_known.format(component=component)
    else:
        yield config.messages.routing.format(component=component, where=_where(found))


def _where(found: Route) -> str:
    if found.tracker:
        name = found.tracker.replace("_", r"\_")
        return f"at [{name}]({found.web_url}/{found.tracker}/issues)"
    search = f"https://registry.terraform.io/search/providers?q={quote(found.component)}"
    return f"in that provider's repository ([find it here]({search}))"


def _request(findings: Findings, config: Config) -> Iterator[str]:
    """An unread log may hold both the version and the trace."""
    if not (config.reply.ask_for_missing and findings.crashed) or findings.logs_unread:
        return
    facts, missing = findings.facts, []
    owners = [panic.component for panic in facts.panics if panic.component]
    owner = next(iter(owners), config.component_in(findings.repo))
    if not (facts.version_of(owner) if owner else facts.core_version or facts.providers):
        program = "tofu" if OPENTOFU in (tool_of(facts), owner) else "terraform"
        missing.append(f"the output of `{program} version`")
    if not any(panic.frames for panic in facts.panics):
        missing.append("the whole stack trace, from the line that starts with `panic:`")
    if missing:
        yield config.messages.missing.format(missing=listing(missing))


def _what_was_read(facts: Facts) -> str:
    versions = [(tool_of(facts), facts.core_version)] if facts.core_version else []
    crashed = {panic.component for panic in facts.panics}
    providers = sorted(facts.providers.items(), key=lambda each: each[0] not in crashed)
    read = [
        f"{name_of(component).removeprefix('the ')} {inert.line(version, 40)}"
        for component, version in [*versions, *providers[:MAX_FACTS_OF_A_KIND]]
    ]
    read += _failures(facts)
    return f"Read from the report: {'; '.join(read)}." if read else ""


def _failures(facts: Facts) -> Sequence[str]:
    if facts.panics:
        panics = dict.fromkeys(_panic(each, facts) for each in facts.panics)
        return list(panics)[:MAX_FACTS_OF_A_KIND]
    return [f"the error {inert.code(error.summary, 80)}" for error in facts.errors[:1]]


def _panic(panic: Panic, facts: Facts) -> str:
    if panic.culprit:
        return f"a panic in {inert.code(panic.culprit)}"
    if panic.component:
        program = tool_of(facts) if panic.component == CORE else panic.component
        return f"a panic in {name_of(program)}"
    return f"the panic {inert.code(panic.message, 80)}" if panic.message else "a panic"


def _footer(findings: Findings, config: Config, leads: Sequence[str]) -> str:
    footer = config.messages.footer.format()
    suggests = findings.shown(config) or leads
    if footer and suggests and config.commands.allows("not-duplicate"):
        return f"{footer} A maintainer can withdraw the suggestion with `/not-duplicate`."
    return footer
