"""Values for the planning tests, and a model of what GitHub does with a plan."""

from dataclasses import replace
from datetime import UTC, datetime, timedelta

from bot.config import parse_config
from bot.plan.findings import Findings
from bot.values import actions as do
from bot.values.entries import Entry
from bot.values.facts import Facts, Frame, Panic
from bot.values.issues import Comment, Issue, IssueEvent, IssueRef, Thread
from bot.values.matches import Match, Reason, Resolution

REPO = "acme/terraform-provider-demo"
ME = "tftriage[bot]"
NOW = datetime(2026, 3, 1, tzinfo=UTC)
HERE = IssueRef(REPO, 40)
PANIC = Panic("nil map", "demo", "widget.flatten", (Frame("widget.flatten", own=True),), "sig")
FACTS = Facts("terraform", "1.9.5", {"demo": "1.2.3"}, (PANIC,), crashed=True)
ENTRY = Entry(
    "dynamic-block",
    "A `dynamic` block on a map crashes",
    IssueRef("hashicorp/terraform", 22043),
    "core",
    fixed_in=("0.12.6",),
    workaround="Assign the map:\n\n```hcl\ntags = var.tags\n```\n",
)


def ago(**span):
    return NOW - timedelta(**span)


def config(text=""):
    return parse_config(text, "tftriage.yml")


def match(number=7, **changes):
    usual = Match(
        IssueRef(REPO, number),
        "Crash on refresh",
        0.9,
        "duplicate",
        (Reason("same panic in", "widget.flatten"),),
        component="demo",
        resolution=Resolution("open"),
    )
    made = replace(usual, **changes)
    return replace(made, elsewhere=bool(made.entry) and not made.issue.is_in(REPO))


def findings(*matches, facts=FACTS, repo=REPO, **rest):
    return Findings(facts, matches, repo=repo, **rest)


def comment(body, author="reporter", at=NOW, id=1, **rest):
    return Comment(id, HERE, body, at, author, **rest)


def event(kind, actor, label=None, at=NOW):
    return IssueEvent(kind, actor, at, label)


def thread(*, comments=(), events=(), replied_before=False, me=ME, **changes):
    issue = Issue(HERE, "plan dies", "It crashed.", ago(hours=1), ago(hours=1), author="reporter")
    return Thread(replace(issue, **changes), me, tuple(comments), tuple(events), replied_before)


def applied(before, plan):
    """The thread as the pipeline would read it after applying `plan`."""
    issue, replied = before.issue, before.replied_before
    comments, events = list(before.comments), list(before.events)
    for action in plan.actions:
        match action:
            case do.PostComment(body):
                comments.append(comment(body, before.me, id=900 + len(comments), by_bot=True))
                issue = replace(issue, updated_at=NOW)
            case do.EditComment(id, body):
                comments = [replace(c, body=body) if c.id == id else c for c in comments]
            case do.DeleteComment(id):
                comments = [c for c in comments if c.id != id]
            case do.AddLabels(names):
                issue = replace(issue, labels=issue.labels + names)
                events += [event("labeled", before.me, name) for name in names]
            case do.RemoveLabel(name):
                issue = replace(issue, labels=tuple(n for n in issue.labels if n != name))
                events.append(event("unlabeled", before.me, name))
            case do.React() | do.Unreact():
                replied = isinstance(action, do.React)
            case do.Lock() | do.Unlock():
                issue = replace(issue, locked=isinstance(action, do.Lock))
                events.append(event(f"{action}ed", before.me))
    return Thread(issue, before.me, tuple(comments), tuple(events), replied)
