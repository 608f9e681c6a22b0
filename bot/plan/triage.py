"""All that one look at an issue does. Planning again after applying a plan gives no actions."""

import re
from collections.abc import Sequence
from datetime import datetime, timedelta

from bot.config import Config
from bot.config.labeler import Labeler, Labelling
from bot.extract import extract_facts
from bot.extract.additions import sort_comments
from bot.extract.secrets import find_secrets
from bot.plan.commands import Orders
from bot.plan.findings import Findings
from bot.plan.labels import among, labels_for
from bot.plan.locks import plan_unlock
from bot.plan.relabel import plan_labels, withdraw_guesses
from bot.plan.reply import plan_reply, replies_in
from bot.values.actions import Plan
from bot.values.issues import Issue, Thread

# Long enough to outlast an outage. Beyond it, an event on an old issue would draw a reply that
# nobody is waiting for.
FRESH_FOR = timedelta(days=14)

_LOG_LINK = re.compile(r"://gist\.|/gist/\w|/files/\d+/\w")  # A gist, or an attachment.


def plan_triage(
    thread: Thread,
    findings: Findings,
    config: Config,
    *,
    now: datetime,
    labelers: Sequence[Labeler] = (),
    orders: Orders,
) -> Plan:
    if among(config.opt_out_label, thread.issue.labels):
        return _silenced(thread, findings, config, orders)
    unlocking = plan_unlock(thread, config)
    if thread.issue.locked and not unlocking.actions:
        return Plan(notes=("left alone: the issue is locked",))
    if orders.not_duplicate:
        findings = findings.without_suggestions()

    held_back = None if orders.look_again else _why_not_start(thread, now)
    patterns = _by_patterns(thread.issue, () if held_back else labelers, config)
    earned = [*labels_for(findings, config), *patterns.labels]
    if config.labels.triage and is_fresh(thread.issue, now):
        earned.append(config.labels.triage)
    return (
        unlocking
        + plan_reply(thread, findings, config, orders, held_back)
        + plan_labels(thread, earned, config, orders, held_back)
        + Plan(notes=patterns.problems)
    )


def why_no_match_counts(
    thread: Thread, config: Config, orders: Orders, now: datetime
) -> str | None:
    """Why `plan_triage` would suggest nothing new, whatever was found."""
    if among(config.opt_out_label, thread.issue.labels):
        return f"the issue has the label {config.opt_out_label}"
    if thread.issue.locked and not plan_unlock(thread, config).actions:
        return "the issue is locked"
    if orders.not_duplicate:
        return "a maintainer said /not-duplicate"
    return None if orders.look_again or replies_in(thread) else _why_not_start(thread, now)


def is_fresh(issue: Issue, now: datetime) -> bool:
    """Whether it was opened lately."""
    return now - issue.created_at <= FRESH_FOR


def _silenced(thread: Thread, findings: Findings, config: Config, orders: Orders) -> Plan:
    """Commands are still obeyed, so /not-duplicate takes back what was suggested before."""
    why = f"silenced by the label {config.opt_out_label}"
    if not orders.not_duplicate or thread.issue.locked:
        return Plan(notes=(why,))
    withdrawal = plan_reply(thread, findings.without_suggestions(), config, orders, why)
    return withdrawal + withdraw_guesses(thread, config, orders)


def _why_not_start(thread: Thread, now: datetime) -> str | None:
    """Why the issue gets no first reply and no new labels, unless /triage asks."""
    issue = thread.issue
    if issue.state != "open":
        return "the issue is closed"
    lately = [
        comment
        for comment in thread.comments
        if not issue.is_by_reporter(comment) or now - comment.created_at <= FRESH_FOR
    ]
    if is_fresh(issue, now) or any(map(_is_evidence, sort_comments(issue, lately).additions)):
        return None
    return f"the issue is older than {FRESH_FOR.days} days; /triage looks at it anyway"


def _is_evidence(text: str) -> bool:
    return bool(_LOG_LINK.search(text) or find_secrets(text) or extract_facts(f"\n{text}").panics)


def _by_patterns(issue: Issue, labelers: Sequence[Labeler], config: Config) -> Labelling:
    if not config.labels.enabled:
        return Labelling()
    title = f"{issue.title}\n\n" if config.issue_labeler_include_title else ""
    return sum((labeler.apply(title + issue.body) for labeler in labelers), Labelling())
