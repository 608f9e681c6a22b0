"""One look at an issue, whatever the event was: read, extract, match, plan, apply."""

import logging
from dataclasses import replace
from functools import partial

from bot.errors import GoneError, TriageError
from bot.extract.secrets import find_secrets
from bot.pipeline.bad_releases import fellow_reports
from bot.pipeline.indexing import index_issue
from bot.pipeline.judging import Judge
from bot.pipeline.sync.unread import UNREAD, awaits_history
from bot.pipeline.triage.changelog import changelog_answers
from bot.pipeline.triage.commands import obey_commands
from bot.pipeline.triage.consulting import Consulting
from bot.pipeline.triage.crash_sites import with_source
from bot.pipeline.triage.following import Digests, note_cited
from bot.pipeline.triage.linked_logs import read_linked_logs
from bot.pipeline.triage.looks import Look
from bot.pipeline.triage.overruling import named_originals, with_own_record, without_overruled
from bot.pipeline.triage.pinning import pin_if_edited
from bot.pipeline.triage.sources import Sources, lenders
from bot.pipeline.triage.threads import apply_to_thread, note_visit, read_thread
from bot.pipeline.workspace import Workspace
from bot.plan.citations import listed_in
from bot.plan.commands import Orders
from bot.plan.findings import Findings
from bot.plan.reply import replies_in, reply_after, with_edit_counted, with_retraction
from bot.plan.triage import plan_triage, why_no_match_counts
from bot.store.linked_logs import LogNote
from bot.values.decisions import Decision
from bot.values.issues import IssueRef, Thread

log = logging.getLogger(__name__)


def triage_issue(
    workspace: Workspace, number: int, *, sources: Sources | None = None, provisional: bool = False
) -> Decision | None:
    """Do all that is unhandled on an issue. Running it again changes nothing.

    `provisional` says that the index is not complete, so an earlier answer is left as it is.
    Returns None for a pull request, and for an issue that is gone, which leaves the index.
    """
    ref = IssueRef(workspace.records.name, number)
    try:
        thread = read_thread(workspace, ref)
    except GoneError as gone:
        _remove(workspace, ref, gone)
        return None
    if thread.issue.pull_request:
        return None
    look = Look(workspace, thread)
    try:
        _decide_and_act(look, sources or Sources(), provisional)
    except TriageError as failure:
        if isinstance(failure, GoneError) and workspace.is_gone(ref):
            _remove(workspace, ref, failure)
            return None
        look.record(failure)
        raise
    return look.record()


def _remove(workspace: Workspace, ref: IssueRef, cause: GoneError) -> None:
    log.info("%s leaves the index: %s", ref, cause)
    workspace.records.issues.remove(ref.number)


def _decide_and_act(look: Look, sources: Sources, provisional: bool) -> None:
    workspace, thread = look.workspace, look.thread
    services, config, ref = workspace.services, workspace.config, thread.issue.ref
    look.dry_run = config.dry_run
    look.orders = orders = obey_commands(workspace, thread)
    if orders.changed:
        thread = read_thread(workspace, ref)
    if not provisional and awaits_history(workspace, ref.number):
        provisional = True
        look.notes.append(UNREAD)
    look.thread = thread

    logs = read_linked_logs(workspace, thread, afresh=orders.look_again)
    look.notes += [*logs.problems, *workspace.scope.problems]
    pin_if_edited(workspace, workspace.records, ref.number)
    report, encoding = index_issue(services, workspace.records, ref.number)
    lost = sources.lost_from(workspace, thread)
    consulting = _consulting(workspace, thread, orders, sources)
    matches = sources.search(workspace, report, encoding, consulting)
    digests = Digests(workspace)
    digests.take(matches)  # Now, as a sync may store more before the reply.
    look.notes += map(str, consulting.held if consulting else ())
    unruled = bool(consulting and consulting.unanswered)
    thread = replace(thread, provisional=provisional, unruled=unruled)
    findings = Findings(
        facts=report.facts,
        matches=tuple(matches),
        secrets=_secrets(thread, logs),
        repo=ref.repo,
        web_url=services.settings.web_url,
        bad_release=bool(fellow_reports(workspace, ref.number)),
        logs_unread=bool(logs.problems),
        changelog=changelog_answers(workspace.scope, report),
        lenders=lenders(workspace.scope, matches),
    )
    thread, findings = with_source(look, thread, findings)
    thread, findings = _after_maintainers(look, thread, findings, orders)
    look.findings = findings

    now = services.clock.now()
    labelers = workspace.labelers
    plan = plan_triage(thread, findings, config, now=now, labelers=labelers, orders=orders)
    plan = with_retraction(plan, thread, findings, config, orders, lost)
    look.plan = with_edit_counted(plan, thread, now)
    reply = reply_after(thread, plan)
    cited = digests.of_reply(reply)
    urgent = bool(lost or orders.done or orders.look_again)
    apply_to_thread(workspace, thread, look.plan.actions, capped=not urgent)
    # A reply that had to stand is still behind its bug, and the next catch-up tries again.
    if not (thread.provisional and reply in replies_in(thread)):
        note_cited(workspace, ref.number, cited)
    if logs.final:  # Otherwise the next catch-up finds the issue unhandled, and tries them again.
        note_visit(workspace, thread, wrote=bool(look.plan.actions))


def _after_maintainers(
    look: Look, thread: Thread, findings: Findings, orders: Orders
) -> tuple[Thread, Findings]:
    workspace, ref = look.workspace, thread.issue.ref
    is_open = thread.issue.state == "open"
    if not (replies_in(thread) or is_open or orders.look_again):
        return thread, findings  # It gets no reply.
    if not is_open and (originals := named_originals(workspace, ref)):
        kept = without_overruled(findings, originals)
        confirmed = any(originals.intersection(listed_in(each)) for each in replies_in(thread))
        if kept.matches != findings.matches or (kept != findings and not confirmed):
            look.notes.append("maintainers closed it in favour of another issue than was suggested")
            thread = replace(thread, provisional=False, unruled=False)
        findings = kept
    return thread, with_own_record(workspace, ref, findings)


def _consulting(
    workspace: Workspace, thread: Thread, orders: Orders, sources: Sources
) -> Consulting | None:
    if not (judge := Judge.of(workspace.services)):
        return None
    why = why_no_match_counts(thread, workspace.config, orders, workspace.services.clock.now())
    return Consulting(judge, why, partial(sources.may_draw_on, workspace))


def _secrets(thread: Thread, logs: LogNote) -> tuple[str, ...]:
    found = [kind for text in thread.reporter_texts for kind in find_secrets(text)]
    return tuple(dict.fromkeys([*found, *logs.secrets]))
