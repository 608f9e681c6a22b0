"""What a maintainer's commands ask for, and what the bot answers."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from rapidfuzz import fuzz, process

from bot.config import Config
from bot.config.fields import MAX_LABEL_LENGTH
from bot.errors import BadInputError
from bot.extract.commands import Command
from bot.plan import inert
from bot.plan.labels import among, distinct
from bot.plan.markers import is_me, marked, own_comments, unmarked
from bot.values.actions import Action, AddLabels, CloseAsDuplicate, PostComment, RemoveLabel
from bot.values.issues import Comment, Issue, IssueRef, Thread
from bot.values.urls import Urls, issue_link
from bot.values.versions import read_version

OBEYED, FAILED = "+1", "confused"  # The bot's reactions to a comment with commands.
MAX_LABELS_NAMED = 20
MAX_FAILURES_LISTED = 10
NEAR_ENOUGH = 60  # Of 100: one slip in a name of three letters still scores 67.

_ANSWER = "answer"
# Phones curl the quotes.
_LABEL_NAME = re.compile(
    r""" ["\u201c]([^"\u201d]+)["\u201d] | '([^']+)'(?![^\s,]) | `([^`]+)` | ([^\s,]+) """,
    re.VERBOSE,
)


@dataclass(frozen=True, slots=True)
class Orders:
    """What the commands in a thread mean for the rest of its triage."""

    look_again: bool = False  # A /triage was obeyed, and no look has been finished since.
    not_duplicate: bool = False  # No match is to be suggested on this issue again.
    hand_labels: frozenset[str] = frozenset()  # Set or removed by command, so a person's choice.
    changed: bool = False  # Something was written, so the thread has to be read again.
    done: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()


@dataclass(frozen=True, slots=True)
class Outcome:
    """Of one command, or of all those in a comment. The texts are Markdown."""

    actions: tuple[Action, ...] = ()
    announcements: tuple[str, ...] = ()
    failures: tuple[str, ...] = ()

    def __add__(self, later: "Outcome") -> "Outcome":
        return Outcome(
            self.actions + later.actions,
            self.announcements + later.announcements,
            self.failures + later.failures,
        )


def failure(command: Command, cause: str) -> Outcome:
    return Outcome(failures=(f"`/{command.name}` did not work: {cause}",))


def labels_named(commands: Sequence[Command]) -> set[str]:
    """GitHub credits the bot with what it labels by command, so only this shows a person's hand."""
    return {
        name
        for command in commands
        if command.name in ("label", "unlabel")
        for name in (command.argument, *_names(command.argument))
        if 0 < len(name) <= MAX_LABEL_LENGTH
    }


def _names(argument: str) -> tuple[str, ...]:
    """From `a "b c", d`."""
    return distinct("".join(groups).strip() for groups in _LABEL_NAME.findall(argument))


def plan_label(command: Command, existing: Sequence[str]) -> Outcome:
    """For /label and /unlabel. GitHub would create a label that is misspelt."""
    spelling = {label.lower(): label for label in existing}
    # A single label needs no quotes, whatever it holds.
    whole = command.argument.lower() in spelling
    names = (command.argument,) if whole else _names(command.argument)
    if not 1 <= len(names) <= MAX_LABELS_NAMED:
        example = f'`/{command.name} bug "needs info"`'
        return failure(command, f"name from 1 to {MAX_LABELS_NAMED} labels, as in {example}.")
    known = tuple(spelling[name.lower()] for name in names if name.lower() in spelling)
    if command.name == "unlabel":
        outcome = Outcome(tuple(map(RemoveLabel, known)))
    else:
        outcome = Outcome((AddLabels(known),) if known else ())
    for name in names:
        if name.lower() not in spelling:
            outcome += failure(command, _no_such_label(name, existing))
    return outcome


def _no_such_label(name: str, existing: Sequence[str]) -> str:
    nearest = process.extractOne(
        name, existing, scorer=fuzz.WRatio, processor=str.lower, score_cutoff=NEAR_ENOUGH
    )
    hint = f" Did you mean {inert.code(nearest[0])}?" if nearest else ""
    return f"this repository has no label {inert.code(name, 60)}.{hint}"


def original_named(command: Command, here: str) -> IssueRef | None:
    try:
        return IssueRef.parse(command.argument, here)
    except BadInputError:
        return None


def plan_duplicate(
    command: Command,
    issue: Issue,
    original: Issue | None,
    beyond: Sequence[IssueRef],
    config: Config,
    web_url: str,
) -> Outcome:
    """`original` is None when it is missing or private. `beyond` are the issues it repeats."""
    if not original_named(command, issue.ref.repo):
        return failure(command, "name the original, as `#12`, `owner/name#12` or its URL.")
    if original is None:
        return failure(command, "that issue does not exist, or is not in a public repository.")
    if original.ref == issue.ref:
        return failure(command, "that is this issue's own number.")
    url = Urls(web_url, in_comment=True).issue(original.ref.repo, original.ref.number)
    link = issue_link(original.ref, issue.ref.repo, url)
    if original.pull_request:
        return failure(command, f"{link} is a pull request.")
    if issue.ref in beyond:
        return failure(command, f"{link} already points back to this issue.")
    return Outcome(
        (CloseAsDuplicate(original.ref, original.github_id),),
        (config.messages.closed_as_duplicate.format(original=link),),
    )


def unless_overruled(outcome: Outcome, comment: Comment, thread: Thread) -> Outcome:
    """A command can be read days late. What a person did by hand since then stands."""
    since = [
        event
        for event in thread.events
        if event.at > comment.created_at and not is_me(thread, event.actor)
    ]

    def undone(kind: str, label: str) -> bool:
        return any(event.kind == kind and among(event.label, [label]) for event in since)

    actions: list[Action] = []
    for action in outcome.actions:
        match action:
            case CloseAsDuplicate() if any(event.kind == "reopened" for event in since):
                return Outcome()
            case AddLabels(names):
                kept = tuple(name for name in names if not undone("unlabeled", name))
                actions += [AddLabels(kept)] if kept else []
            case RemoveLabel(name) if undone("labeled", name):
                pass
            case _:
                actions.append(action)
    return replace(outcome, actions=tuple(actions))


def check_teaching(command: Command) -> Outcome:
    """/workaround and /fixed-in need no action: they are read back from the thread when needed."""
    if command.name == "workaround" and not command.argument:
        return failure(command, "write the workaround after it.")
    if command.name == "fixed-in" and not _names_releases(command.argument):
        return failure(command, "name each release with the fix, as in `/fixed-in 1.2.3 1.3.1`.")
    return Outcome()


def _names_releases(argument: str) -> bool:
    return bool(argument) and all(map(read_version, argument.split()))


def plan_answer(comment: Comment, outcome: Outcome) -> tuple[Action, ...]:
    """The one comment, if any is needed, that answers all the commands in `comment`."""
    paragraphs = dict.fromkeys([*outcome.announcements, *outcome.failures[:MAX_FAILURES_LISTED]])
    if not paragraphs:
        return ()
    detail = f"{comment.id}{'-failed' if outcome.failures else ''}"
    return (PostComment(marked(_ANSWER, "\n\n".join(paragraphs), detail)),)


def earlier_answer(thread: Thread, comment: Comment) -> str | None:
    """OBEYED or FAILED, when the thread has the bot's answer to `comment`."""
    details = {unmarked(answer)[0] for answer in own_comments(thread, _ANSWER)}
    if f"{comment.id}-failed" in details:
        return FAILED
    return OBEYED if str(comment.id) in details else None
