"""Issues, pull requests and comments, and what people do to them. `at` backdates an act."""

from dataclasses import dataclass
from datetime import datetime

from bot.values.issues import IssueRef
from tests.fake_github import shapes
from tests.fake_github.acts import MAINTAINER, REPORTER, act

UNCHANGED = object()


@dataclass(frozen=True)
class Event:
    id: int
    kind: str
    actor: str
    at: datetime
    label: str | None = None


@dataclass
class Edit:
    at: datetime
    by: str
    text: str | None  # A body as it was left, or a title as it was before.
    deleted: bool = False


class _Post:
    def __init__(self, repo, body, author, at):
        self.github, self.repo = repo.github, repo
        self.id = self.github.next_id()
        self.body, self.author = body, author
        self.created_at = self.updated_at = self.github.clock.stamp(at)
        self.reaction_ids = {}  # By (login, content).

    @property
    def bot_reactions(self):
        return {content for login, content in list(self.reaction_ids) if self.github.is_bot(login)}

    @act
    def react(self, content, *, by=REPORTER):
        return self.reaction_ids.setdefault((by, content), self.github.next_id())


class Comment(_Post):
    def __init__(self, issue, body, author, at):
        super().__init__(issue.repo, body, author, at)
        self.issue = issue

    def __repr__(self):
        return f"<Comment by {self.author}: {self.body!r}>"

    @property
    def url(self):
        return f"{self.issue.url}#issuecomment-{self.id}"

    @act
    def edit(self, body, *, by=None, at=None):
        changes = {"body": {"from": self.body}}
        self.body, self.updated_at = body, self.github.clock.stamp(at)
        self.repo.comment_order["updated"].place(self, self.updated_at)
        self.announce("edited", by or self.author, at, changes=changes)

    @act
    def delete(self, *, by=MAINTAINER, at=None):
        self.issue.comments.remove(self)
        self.repo.forget_comment(self)
        self.issue._record("comment_deleted", by, at)
        self.announce("deleted", by, at)

    def announce(self, action, by, at, **details):
        self.issue.touch(at)
        self.repo.emit(
            "issue_comment",
            by,
            lambda: {"issue": shapes.issue(self.issue), "comment": shapes.comment(self)},
            action=action,
            **details,
        )


class Issue(_Post):
    pull_request = False

    def __init__(self, repo, number, title, body, author, at):
        super().__init__(repo, body, author, at)
        self.number, self.title = number, title
        self.state, self.state_reason, self.closed_at = "open", None, None
        self.locked, self.lock_reason = False, None
        self.labels = set()
        self.comments, self.events = [], []
        self.bodies, self.renames = [], []  # Oldest first.
        self.milestone = None
        self.duplicate_of, self.closed_by = None, []
        self.deleted, self.moved_to = False, None

    def __repr__(self):
        return f"<Issue {self.ref}: {self.title!r}>"

    @property
    def ref(self):
        return IssueRef(self.repo.name, self.number)

    @property
    def url(self):
        return f"{self.repo.url}/{'pull' if self.pull_request else 'issues'}/{self.number}"

    @property
    def bot_comments(self):
        """The bot's comments; each has a `.body`."""
        return [comment for comment in self.comments if self.github.is_bot(comment.author)]

    @act
    def comment(self, body, *, author=REPORTER, at=None):
        comment = Comment(self, body, author, at)
        self.comments.append(comment)
        self.repo.keep_comment(comment)
        comment.announce("created", author, at)
        return comment

    @act
    def edit(self, *, title=UNCHANGED, body=UNCHANGED, by=None, at=None):
        changes, now = {}, self.github.clock.stamp(at)
        if body is not UNCHANGED:
            self.bodies = self.bodies or [Edit(self.created_at, self.author, self.body)]
            self.bodies.append(Edit(now, by or self.author, body))
        if title is not UNCHANGED:
            self.renames.append(Edit(now, by or self.author, self.title))
        for name, value in (("title", title), ("body", body)):
            if value is not UNCHANGED:
                changes[name] = {"from": getattr(self, name) or ""}
                setattr(self, name, value)
        if "title" in changes:
            self._record("renamed", by or self.author, at)
        self.announce("edited", by or self.author, at, changes=changes)

    @act
    def close(self, reason="completed", *, duplicate_of=None, by=MAINTAINER, at=None):
        """`reason` is completed, not_planned or duplicate; `duplicate_of` is another Issue."""
        self.state, self.closed_at = "closed", self.github.clock.stamp(at)
        self.state_reason = "duplicate" if duplicate_of else reason
        self.duplicate_of = duplicate_of
        if duplicate_of:
            self._record("marked_as_duplicate", by, at)
        self._change("closed", by, at)

    @act
    def reopen(self, *, by=MAINTAINER, at=None):
        self.state, self.state_reason, self.closed_at = "open", "reopened", None
        self.duplicate_of = None
        self._change("reopened", by, at)

    @act
    def label(self, *names, by=MAINTAINER, at=None):
        for name in map(self.repo.create_label, names):
            if name not in self.labels:
                self.labels = self.labels | {name}
                self._change("labeled", by, at, name)

    @act
    def unlabel(self, name, *, by=MAINTAINER, at=None):
        if name not in self.labels:
            raise LookupError(f"{self} has no label {name!r}")
        self.labels = self.labels - {name}
        self._change("unlabeled", by, at, name)

    @act
    def lock(self, reason=None, *, by=MAINTAINER, at=None):
        if not self.locked:
            self.locked, self.lock_reason = True, reason
            self._change("locked", by, at)

    @act
    def unlock(self, *, by=MAINTAINER, at=None):
        if self.locked:
            self.locked, self.lock_reason = False, None
            self._change("unlocked", by, at)

    @act
    def set_milestone(self, title, *, closed=False, by=MAINTAINER, at=None):
        self.milestone = title
        self.repo.milestones[title] = "closed" if closed else "open"
        self._change("milestoned", by, at)

    @act
    def delete(self, *, by=MAINTAINER):
        self.announce("deleted", by, None)
        self.deleted = True
        self.repo.forget_issue(self)

    @act
    def transfer(self, repo, *, by=MAINTAINER):
        """Returns the issue that it becomes in `repo`."""
        with self.github.quietly():
            moved = repo.open_issue(self.title, self.body, author=self.author, at=self.created_at)
            for comment in self.comments:
                moved.comment(comment.body, author=comment.author, at=comment.created_at)
        new = {"new_issue": shapes.issue(moved), "new_repository": shapes.repository(repo)}
        old = {"old_issue": shapes.issue(self), "old_repository": shapes.repository(self.repo)}
        self.announce("transferred", by, None, changes=new)
        moved.announce("opened", by, None, changes=old)
        self.moved_to = moved
        self.repo.forget_issue(self)
        return moved

    def touch(self, at):
        self.updated_at = max(self.updated_at, self.github.clock.stamp(at))
        self.repo.issue_order["updated"].place(self, self.updated_at)

    def announce(self, action, by, at, **details):
        self.touch(at)
        if not self.pull_request:  # Those have an event of their own, which the App does not get.
            self.repo.emit(
                "issues", by, lambda: {"issue": shapes.issue(self)}, action=action, **details
            )

    def _change(self, kind, by, at, label=None):
        self._record(kind, by, at, label)
        self.announce(kind, by, at, **({"label": shapes.label(label)} if label else {}))

    def _record(self, kind, by, at, label=None):
        self.events.append(
            Event(self.github.next_id(), kind, by, self.github.clock.stamp(at), label)
        )


class PullRequest(Issue):
    pull_request = True
    branch = None
    closes = ()
    merged_at = None

    @property
    def files(self):
        """The text of each file on its branch that the default branch lacks or has otherwise."""
        git = self.repo.git
        changed = git.files(self.branch).items() - git.files(self.repo.default_branch).items()
        return {path: git.blobs[sha].decode() for path, sha in sorted(changed)}

    @act
    def merge(self, *, by=MAINTAINER, at=None):
        """Also closes the issues in `closes`."""
        if self.branch:
            self.repo.write_files(self.files, by=by)
        self.merged_at = self.github.clock.stamp(at)
        self._record("merged", by, at)
        self.close(None, by=by, at=at)
        for issue in self.closes:
            issue.close(by=by, at=at)
