"""Asks the kept clone about an issue's crash, and remembers the answer for the board."""

from dataclasses import replace

from bot.pipeline.clones import source_for_reply
from bot.pipeline.triage.looks import Look
from bot.plan.findings import Findings
from bot.plan.reply import replies_in
from bot.plan.source import PROBABLY_FIXED
from bot.store import Records
from bot.store.memos import Memo
from bot.values.issues import Thread
from bot.values.source import Source

_SOURCE_MEMO = Memo("source", Source)  # By issue. It outlasts the decision log.


def with_source(look: Look, thread: Thread, findings: Findings) -> tuple[Thread, Findings]:
    """While the clone cannot be asked, a reply that names a fix is left as it is."""
    workspace, ref = look.workspace, thread.issue.ref
    if not workspace.config.source:
        return thread, findings
    services, memos = workspace.services, workspace.records.memos
    source, problems = source_for_reply(workspace, findings.facts)
    look.notes += problems
    if problems:
        names_fix = any(PROBABLY_FIXED in reply.body for reply in replies_in(thread))
        return replace(thread, provisional=thread.provisional or names_fix), findings
    if not source:
        memos.drop(_SOURCE_MEMO, ref.number)
        return thread, findings
    memos.put(_SOURCE_MEMO, ref.number, value=source, at=services.clock.now())
    return thread, replace(findings, source=source)


def stored_sources(records: Records) -> dict[int, Source]:
    """What the clone said of each issue's crash when it was last looked at."""
    return {int(key): source for key, source in records.memos.all(_SOURCE_MEMO).items()}
