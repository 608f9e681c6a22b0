"""One look at an issue, whatever the event was: read, extract, match, plan, apply."""

import logging
from collections.abc import Callable
from dataclasses import replace

from bot.errors import GoneError, TriageError
from bot.extract.secrets import find_secrets
from bot.pipeline.indexing import index_issue
from bot.pipeline.sync.unread import UNREAD, awaits_history
from bot.pipeline.triage.commands import obey_commands
from bot.pipeline.triage.linked_logs import read_linked_logs
from bot.pipeline.triage.looks import Look
from bot.pipeline.triage.sources import search_live
from bot.pipeline.triage.threads import apply_to_thread, note_visit, read_thread
from bot.pipeline.workspace import Workspace
from bot.plan.findings import Findings
from bot.plan.triage import plan_triage
from bot.store.linked_logs import LogNote
from bot.values.decisions import Decision
from bot.values.issues import IssueRef, Thread
from bot.values.matches import Match
from bot.values.reports import Encoding, Report

log = logging.getLogger(__name__)

Search = Callable[[Workspace, Report, Encoding], list[Match]]


def triage_issue(
    workspace: Workspace, number: int, *, search: Search = search_live, provisional: bool = False
) -> Decision | None:
    """Do all that is unhandled on an issue. Running it again changes nothing.

    `provisional` says that the index is not complete, so an earlier answer is left as it is.
    Returns None for a pull request, and for an issue that is gone, which leaves the index.
    """
    ref = IssueRef(workspace.records.name, number)
    try:
        thread = read_thread(workspace, ref)
    except GoneError as gone:
        log.info("%s leaves the index: %s", ref, gone)
        workspace.records.issues.remove(number)
        return None
    if thread.issue.pull_request:
        return None
    look = Look(workspace, thread)
    try:
        _decide_and_act(look, search, provisional)
    except TriageError as failure:
        look.record(failure)
        raise
    return look.record()


def _decide_and_act(look: Look, search: Search, provisional: bool) -> None:
    workspace, thread = look.workspace, look.thread
    services, config, ref = workspace.services, workspace.config, thread.issue.ref
    look.dry_run = config.dry_run
    look.orders = orders = obey_commands(workspace, thread)
    if orders.changed:
        thread = read_thread(workspace, ref)
    if not provisional and awaits_history(workspace, ref.number):
        provisional = True
        look.notes.append(UNREAD)
    look.thread = thread = replace(thread, provisional=provisional)

    logs = read_linked_logs(workspace, thread, afresh=orders.look_again)
    look.notes += [*logs.problems, *workspace.scope.problems]
    report, encoding = index_issue(services, workspace.records, ref.number)
    look.findings = findings = Findings(
        facts=report.facts,
        matches=tuple(search(workspace, report, encoding)),
        secrets=_secrets(thread, logs),
        repo=ref.repo,
        web_url=services.settings.web_url,
        logs_unread=bool(logs.problems),
    )

    now = services.clock.now()
    labelers = workspace.labelers
    look.plan = plan_triage(thread, findings, config, now=now, labelers=labelers, orders=orders)
    apply_to_thread(workspace, thread, look.plan.actions)
    if logs.final:  # Otherwise the next catch-up finds the issue unhandled, and tries them again.
        note_visit(workspace, thread, wrote=bool(look.plan.actions))


def _secrets(thread: Thread, logs: LogNote) -> tuple[str, ...]:
    found = [kind for text in thread.reporter_texts for kind in find_secrets(text)]
    return tuple(dict.fromkeys([*found, *logs.secrets]))
