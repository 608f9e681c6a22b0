"""The decision of one look, filled in as it goes, so that one that stops still tells how far."""

import logging
from dataclasses import dataclass, field

from bot.errors import TransientError, TriageError
from bot.pipeline.workspace import Workspace
from bot.plan.commands import Orders
from bot.plan.findings import Findings
from bot.plan.markers import without_marker
from bot.plan.reply import replies_in
from bot.values.actions import DeleteComment, EditComment, Plan, PostComment
from bot.values.decisions import STOPPED, Decision, Reply
from bot.values.facts import Facts
from bot.values.issues import Thread

log = logging.getLogger(__name__)


@dataclass
class Look:
    workspace: Workspace
    thread: Thread
    orders: Orders | None = None
    findings: Findings | None = None
    plan: Plan = field(default_factory=Plan)
    notes: list[str] = field(default_factory=list)
    dry_run: bool = False

    def __post_init__(self) -> None:
        self.workspace.written.clear()

    def record(self, failure: TriageError | None = None) -> Decision:
        written, issue, findings = self.workspace.written, self.thread.issue, self.findings
        taken = [each for each in self.plan.actions if each in written or not failure]
        obeyed = self.orders.done if self.orders else map(str, written)
        notes = [*(self.orders.notes if self.orders else ()), *self.plan.notes, *self.notes]
        decision = Decision(
            issue.ref,
            issue.title,
            self.workspace.services.clock.now(),
            findings.facts if findings else Facts(),
            findings.matches if findings else (),
            actions=(*obeyed, *map(str, taken)),
            notes=(*notes, f"{STOPPED}{failure}") if failure else tuple(notes),
            dry_run=self.dry_run,
            reply=self._reply(),
            undone=tuple(str(each) for each in self.plan.actions if each not in taken),
            to_retry=isinstance(failure, TransientError),
            searched=findings is not None,
            source=findings.source if findings else None,
        )
        for note in notes:
            log.info("%s: %s", issue.ref, note)
        return self.workspace.records.decisions.add(decision)

    def _reply(self) -> Reply | None:
        written = self.workspace.written
        for action in self.plan.actions:
            if isinstance(action, PostComment | EditComment):
                known = action.comment_id if isinstance(action, EditComment) else None
                text, sent = without_marker(action.body), action in written
                return Reply(text, "written" if sent else "unsent", written.get(action) or known)
        for comment in replies_in(self.thread):
            if DeleteComment(comment.id) not in written:
                return Reply(without_marker(comment.body), "standing", comment.id)
        return None
