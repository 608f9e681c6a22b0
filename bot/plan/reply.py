"""The one reply on an issue: posting it, and keeping it current."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import datetime, timedelta
from urllib.parse import parse_qs, urlencode
from zlib import crc32

from bot.config import Config
from bot.plan.citations import Source, as_fields, linked_from, rests_on_judge
from bot.plan.commands import Orders
from bot.plan.comment import write_comment
from bot.plan.findings import Findings
from bot.plan.markers import is_me, marked, own_comments, unmarked
from bot.values.actions import (
    MARKER_PREFIX,
    REPLIED,
    DeleteComment,
    EditComment,
    Plan,
    PostComment,
    React,
    Unreact,
)
from bot.values.issues import Comment, Thread

_KIND = "reply"
REPLY_MARKER = f"{MARKER_PREFIX}{_KIND} "
EDITS_IN_A_ROW = timedelta(hours=1)  # Those that are closer than this are counted in the marker.


def plan_reply(
    thread: Thread, findings: Findings, config: Config, orders: Orders, held_back: str | None
) -> Plan:
    """`held_back` is the reason, if there is one, not to start on this issue."""
    if not config.reply.enabled:
        return Plan(notes=("no comment: reply.enabled is off",))
    if replies := replies_in(thread):
        extras = Plan(tuple(DeleteComment(extra.id) for extra in replies[1:]))
        return extras + _keep_current(thread, replies[0], findings, config, orders)
    body = _body(findings, config)
    if body is None:
        return Plan(notes=(f"no comment: {_nothing_to_say(findings, orders)}",))
    if held_back:
        return Plan(notes=(f"no comment: {held_back}",))
    if thread.replied_before and not orders.look_again:
        return Plan(notes=("no comment: someone deleted the earlier one; /triage brings it back",))
    return Plan((PostComment(body), React(REPLIED)))


def replies_in(thread: Thread) -> list[Comment]:
    """This account's replies, oldest first; failing those, the first by an earlier account."""
    replies = own_comments(thread, _KIND)
    return [reply for reply in replies if is_me(thread, reply.author)] or replies[:1]


def why_it_stands(thread: Thread, reply: Comment) -> str | None:
    """Why `reply` may know more than this look does."""
    if not is_me(thread, reply.author):
        return f"{reply.author} wrote it"
    if thread.unruled and rests_on_judge(reply):
        return "it rests on the judge, which gave no new ruling"
    return "the index is not complete" if thread.provisional else None


def with_retraction(
    plan: Plan,
    thread: Thread,
    findings: Findings,
    config: Config,
    orders: Orders,
    lost: Sequence[Source],
) -> Plan:
    """Take what is deleted or private out of a reply that would otherwise be left as it is."""
    if not lost or reply_after(thread, plan) != (reply := replies_in(thread)[0]):
        return plan
    linked = [each for ref in linked_from(reply) for each in (ref, ref.repo.lower())]
    if _is_reworded(reply) and not any(source in linked for source in lost):
        return plan  # A person has taken it out.
    findings = findings.without_suggestions() if orders.not_duplicate else findings
    reset = _keep_current(thread, reply, findings, config, replace(orders, look_again=True))
    # A locked issue takes no reactions.
    kinds = (
        (EditComment, DeleteComment)
        if thread.issue.locked
        else (EditComment, DeleteComment, Unreact)
    )
    actions = tuple(each for each in reset.actions if isinstance(each, kinds))
    why = "the comment drew on what is now deleted or private"
    return plan + Plan(actions, (why,)) if actions else plan


def edits_in_a_row(reply: Comment, now: datetime) -> int:
    """GitHub does not count them, and an Action's run remembers none."""
    [count, *_] = parse_qs(unmarked(reply)[0]).get("edits", [""])
    lately = reply.updated_at is not None and now - reply.updated_at < EDITS_IN_A_ROW
    return int(count[:3]) if lately and count.isdecimal() else 0


def with_edit_counted(plan: Plan, thread: Thread, now: datetime) -> Plan:
    before = sum(edits_in_a_row(reply, now) for reply in replies_in(thread)[:1])
    counted = f"{REPLY_MARKER}edits={before + 1}&"
    actions = [
        replace(each, body=each.body.replace(REPLY_MARKER, counted, 1))
        if isinstance(each, EditComment)
        else each
        for each in plan.actions
    ]
    return replace(plan, actions=tuple(actions))


def reply_after(thread: Thread, plan: Plan) -> Comment | None:
    reply = next(iter(replies_in(thread)), None)
    for action in plan.actions:
        if isinstance(action, PostComment | EditComment) and action.body.startswith(REPLY_MARKER):
            return Comment(0, thread.issue.ref, action.body, thread.issue.updated_at, thread.me)
    return None if not reply or DeleteComment(reply.id) in plan.actions else reply


def _keep_current(
    thread: Thread, reply: Comment, findings: Findings, config: Config, orders: Orders
) -> Plan:
    noted = parse_qs(unmarked(reply)[0])
    # Editing a credential out does not take it back, so the warning stays.
    warned = noted.get("secret", [])
    secrets = tuple(dict.fromkeys([*warned, *findings.secrets]))
    body = _body(replace(findings, secrets=secrets), config)
    reaction = Plan() if thread.replied_before else Plan((React(REPLIED),))

    urgent = config.reply.secrets and not set(secrets) <= set(warned)
    stays = "a person edited it" if _is_reworded(reply) else why_it_stands(thread, reply)
    if stays and not (orders.look_again or orders.not_duplicate or urgent):
        return reaction + Plan(notes=(f"the comment stays as {stays}; /triage resets it",))
    if body is None:
        # The reaction goes first: without it, a later edit of the issue can earn a new reply.
        why = f"the comment is withdrawn: {_nothing_to_say(findings, orders)}"
        return Plan((Unreact(REPLIED), DeleteComment(reply.id)), (why,))
    if _says_the_same(reply, body):
        return reaction + Plan(notes=("the comment is up to date",))
    return Plan((EditComment(reply.id, body),)) + reaction


def _body(findings: Findings, config: Config) -> str | None:
    text = write_comment(findings, config)
    if text is None:
        return None
    cited = as_fields(findings.shown(config), findings.lenders)
    # These come last: where the reply is stored, what follows "secret=" may be redacted.
    warned = [("secret", kind) for kind in findings.secrets if config.reply.secrets]
    return marked(_KIND, text, urlencode([("sum", _checksum(text)), *cited, *warned]))


def _says_the_same(reply: Comment, body: str) -> bool:
    """A marker of release 0.1.0, which lists no issue, is not worth an edit."""
    (detail, text), (new_detail, new_text) = unmarked(reply), unmarked(replace(reply, body=body))
    noted, new = parse_qs(detail), parse_qs(new_detail)
    noted.pop("edits", None)
    if noted.keys() <= {"sum", "secret"}:
        new = {key: new[key] for key in new.keys() & {"sum", "secret"}}
    return noted == new and text.split() == new_text.split()


def _is_reworded(reply: Comment) -> bool:
    detail, text = unmarked(reply)
    return parse_qs(detail).get("sum", [_checksum(text)]) != [_checksum(text)]


def _checksum(text: str) -> str:
    """Tells a person's edit from the bot's own, which GitHub's comments do not."""
    return f"{crc32(' '.join(text.split()).encode(errors='replace')):08x}"


def _nothing_to_say(findings: Findings, orders: Orders) -> str:
    if orders.not_duplicate:
        return "a maintainer said /not-duplicate"
    if any(match.verdict for match in findings.matches):
        return "the reply settings hide every match"
    if findings.matches:
        return f"no match is strong enough; the nearest is {findings.matches[0].issue}"
    return "nothing matches"
