"""The one reply on an issue: posting it, and keeping it current."""

from dataclasses import replace
from urllib.parse import parse_qs, urlencode
from zlib import crc32

from bot.config import Config
from bot.plan.citations import as_fields
from bot.plan.commands import Orders
from bot.plan.comment import write_comment
from bot.plan.findings import Findings
from bot.plan.markers import is_me, marked, own_comments, unmarked
from bot.values.actions import (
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
    return "the index is not complete" if thread.provisional else None


def _keep_current(
    thread: Thread, reply: Comment, findings: Findings, config: Config, orders: Orders
) -> Plan:
    detail, text = unmarked(reply)
    noted = parse_qs(detail)
    # Editing a credential out does not take it back, so the warning stays.
    warned = noted.get("secret", [])
    secrets = tuple(dict.fromkeys([*warned, *findings.secrets]))
    body = _body(replace(findings, secrets=secrets), config)
    reaction = Plan() if thread.replied_before else Plan((React(REPLIED),))

    reworded = noted.get("sum", [_checksum(text)]) != [_checksum(text)]
    urgent = config.reply.secrets and not set(secrets) <= set(warned)
    stays = "a person edited it" if reworded else why_it_stands(thread, reply)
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
    if noted.keys() <= {"sum", "secret"}:
        new = {key: new[key] for key in new.keys() & {"sum", "secret"}}
    return noted == new and text.split() == new_text.split()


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
