"""Obey the commands in a thread, each once.

A comment's actions can be repeated without harm. Its answer follows them, and its reaction and memo
come last; any of those three shows that it is handled. So a crash between steps doubles nothing.
"""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import timedelta
from functools import cached_property
from typing import TypeVar

from bot.errors import GoneError, RefusedError
from bot.extract.commands import Command, read_commands
from bot.history.chains import LONGEST_CHAIN
from bot.pipeline.resolutions.resolver import Resolver
from bot.pipeline.resolutions.rights import Rights
from bot.pipeline.workspace import Workspace
from bot.plan import inert
from bot.plan.commands import (
    FAILED,
    OBEYED,
    Orders,
    Outcome,
    check_teaching,
    earlier_answer,
    failure,
    labels_named,
    original_named,
    plan_answer,
    plan_duplicate,
    plan_label,
    unless_overruled,
)
from bot.store.memos import Memo
from bot.values.actions import Action, React
from bot.values.issues import Comment, Issue, IssueRef, Thread

# As long as GitHub can redeliver an event. An older command may be from before the bot was here.
OBEYED_WITHIN = timedelta(days=3)
_CLOCKS_DIFFER = timedelta(minutes=1)


T = TypeVar("T")


@dataclass
class _Standing:
    not_duplicate: bool = False
    labels: set[str] = field(default_factory=set)


_HANDLED_MEMO = Memo("command", bool)  # By comment.
_STANDING_MEMO = Memo("standing-orders", _Standing)  # By issue. It outlives a deleted comment.
_TRIAGE_MEMO = Memo("look-again", float)  # By issue: when /triage was last obeyed.


def obey_commands(workspace: Workspace, thread: Thread) -> Orders:
    """Asks GitHub nothing unless a comment holds a command."""
    reader = _CommandReader(workspace, thread)
    for comment in thread.comments:
        commands = [c for c in read_commands(comment) if workspace.config.commands.allows(c.name)]
        if commands:
            reader.consider(comment, commands)
    return reader.orders()


@dataclass
class _CommandReader:
    workspace: Workspace
    thread: Thread
    done: list[str] = field(default_factory=list)
    notes: list[str] = field(default_factory=list)
    answers: dict[str, bool | None] = field(default_factory=dict)
    wrote: bool = False
    look_again: bool = False

    def consider(self, comment: Comment, commands: Sequence[Command]) -> None:
        if self.workspace.records.memos.get(_HANDLED_MEMO, comment.id):
            return
        names = " ".join(dict.fromkeys(f"/{command.name}" for command in commands))
        recent = self.workspace.services.clock.now() - comment.created_at <= OBEYED_WITHIN
        denies = any(command.name == "not-duplicate" for command in commands)
        labels = labels_named(commands)
        if not (recent or denies or labels):
            self.notes.append(f"{names} ignored: it is more than {OBEYED_WITHIN.days} days old")
            return
        if not (may_command := self._may_command(comment)):
            why = (
                "GitHub will not tell the rights of {}"
                if may_command is None
                else "{} has no triage rights"
            )
            self.notes.append(f"{names} ignored: {why.format(comment.author)}")
            return
        self._let_stand(denies, labels)
        if recent and not self._acknowledged(comment):
            self._obey(comment, commands, names)
        self._remember(_HANDLED_MEMO, comment.id, True)

    def orders(self) -> Orders:
        return Orders(
            look_again=self.look_again or self._look_is_owed(),
            not_duplicate=self._standing.not_duplicate,
            hand_labels=frozenset(self._standing.labels),
            changed=self.wrote,
            done=tuple(self.done),
            notes=tuple(self.notes),
        )

    def _obey(self, comment: Comment, commands: Sequence[Command], names: str) -> None:
        reaction = earlier_answer(self.thread, comment)
        if not reaction:
            outcome = sum((self._carry_out(comment, each) for each in commands), Outcome())
            self.notes += outcome.failures
            self._try(plan_answer(comment, outcome))
            reaction = FAILED if outcome.failures else OBEYED
        self._try([React(reaction, comment.id)])
        verb = "obey" if reaction == OBEYED else "answer"
        self.done.append(f"{verb} {names} from {comment.author}")

    def _carry_out(self, comment: Comment, command: Command) -> Outcome:
        if command.name == "triage":
            self.look_again = True
            now = self.workspace.services.clock.now()
            self._remember(_TRIAGE_MEMO, self._ref.number, now.timestamp())
        outcome = unless_overruled(self._plan(command), comment, self.thread)
        if refusal := self._try(outcome.actions):
            return failure(command, inert.code(refusal, 300))
        self.done += map(str, outcome.actions)
        return outcome

    def _plan(self, command: Command) -> Outcome:
        if command.name in ("label", "unlabel"):
            return plan_label(command, self._labels)
        if command.name != "duplicate":
            return check_teaching(command)
        original = self._visible_issue(original_named(command, self._ref.repo))
        beyond = self._originals_of(original) if original else ()
        config, web_url = self.workspace.config, self.workspace.services.settings.web_url
        return plan_duplicate(command, self.thread.issue, original, beyond, config, web_url)

    def _visible_issue(self, ref: IssueRef | None) -> Issue | None:
        """None alike for what is missing and what is private, so no answer tells them apart."""
        github = self.workspace.github
        try:
            if ref and (ref.is_in(self._ref.repo) or not github.repository(ref.repo).private):
                return github.issue(ref)
        except (GoneError, RefusedError):
            pass
        return None

    def _originals_of(self, issue: Issue) -> list[IssueRef]:
        """The issue that this one was closed in favour of, that one's, and so on."""
        services, github = self.workspace.services, self.workspace.github
        resolver = Resolver(services, self.workspace.scope, github)
        chain: list[IssueRef] = []
        ref = None if issue.state == "open" else issue.ref
        while ref and ref != self._ref and len(chain) < LONGEST_CHAIN:
            ref = resolver.resolution(ref).original or github.duplicate_of(ref)
            if not ref or ref in chain:
                break
            chain.append(ref)
        return chain

    def _try(self, actions: Sequence[Action]) -> str | None:
        """Returns GitHub's refusal, which must not hold up the thread's other work for ever."""
        try:
            self.workspace.apply(self._ref, actions)
        except RefusedError as refusal:
            self.notes.append(str(refusal))
            return str(refusal)
        self.wrote |= bool(actions) and not self.workspace.config.dry_run
        return None

    def _may_command(self, comment: Comment) -> bool | None:
        """GitHub is asked each time, unless it has said no since the comment was written."""
        workspace, login = self.workspace, comment.author
        rights = Rights(workspace.records, workspace.records, workspace.services.clock)
        if not login or rights.known(login, since=comment.created_at + _CLOCKS_DIFFER) is False:
            return False
        if login not in self.answers:
            self.answers[login] = rights.ask(workspace.github, login)
        return self.answers[login]

    def _acknowledged(self, comment: Comment) -> bool:
        present = comment.reactions & {OBEYED, FAILED}
        return bool(present and present & self.workspace.github.reacted(self._ref, comment.id))

    def _look_is_owed(self) -> bool:
        """The look that /triage asked for may have failed after the command was acknowledged."""
        records, since = self.workspace.records, self.workspace.services.clock.now() - OBEYED_WITHIN
        asked_at = records.memos.get(_TRIAGE_MEMO, self._ref.number, since=since)
        if asked_at is None:
            return False
        look = records.decisions.last_settled(self._ref.number)
        return not look or look.at.timestamp() < asked_at

    def _let_stand(self, not_duplicate: bool, labels: set[str]) -> None:
        """These hold for good, however old the command."""
        if not_duplicate or labels:
            self._standing.not_duplicate |= not_duplicate
            self._standing.labels |= labels
            self._remember(_STANDING_MEMO, self._ref.number, self._standing)

    def _remember(self, kind: Memo[T], key: int, value: T) -> None:
        if not self.workspace.config.dry_run:
            now = self.workspace.services.clock.now()
            self.workspace.records.memos.put(kind, key, value=value, at=now)

    @cached_property
    def _standing(self) -> _Standing:
        return self.workspace.records.memos.get(_STANDING_MEMO, self._ref.number) or _Standing()

    @cached_property
    def _labels(self) -> tuple[str, ...]:
        return self.workspace.github.labels(self._ref.repo)

    @property
    def _ref(self) -> IssueRef:
        return self.thread.issue.ref
