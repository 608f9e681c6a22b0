"""A repository, and what people do to it."""

from datetime import timedelta

from tests.fake_github import shapes
from tests.fake_github.acts import MAINTAINER, REPORTER, act
from tests.fake_github.git import Git
from tests.fake_github.issue import Issue, PullRequest
from tests.fake_github.paging import Timeline


class Repository:
    def __init__(self, github, name, private, default_branch):
        self.github = github
        self.id = github.next_id()
        self.name, self.private, self.default_branch = name, private, default_branch
        self.archived = self.deleted = False
        self.git = Git(default_branch)
        self.issues = {}  # By number: pull requests, and deleted and transferred issues, too.
        self.comments = {}  # By id.
        self.milestones = {}  # The state of each, by title.
        self.releases = []  # As GitHub shows them, oldest first.
        self.pushed_at = github.clock.now()
        self.issue_order = {"created": Timeline(), "updated": Timeline()}
        self.comment_order = {"created": Timeline(), "updated": Timeline()}
        self._labels = {}  # By name in lower case.
        self._roles = {self.owner.lower(): "admin", MAINTAINER: "write"}
        self._last_number = 0

    def __repr__(self):
        return f"<Repository {self.name}>"

    @property
    def owner(self):
        return self.name.partition("/")[0]

    @property
    def url(self):
        return f"{self.github.url}/{self.name}"

    @property
    def labels(self):
        return list(self._labels.values())

    @property
    def pull_requests(self):
        return [issue for issue in list(self.issues.values()) if issue.pull_request]

    @property
    def installation(self):
        """The App's installation that covers this repository, or None."""
        installations = list(self.github.accounts.installations.values())
        return next((found for found in installations if self in found.repositories), None)

    def role(self, login):
        return self._roles.get(login.lower(), "write" if self.github.holds_token(login) else None)

    def grant(self, login, role):
        """`role` is read, triage, write, maintain, admin, or None to take it away."""
        self._roles[login.lower()] = role

    def create_label(self, name):
        """Returns the name as the repository spells it: labels ignore case."""
        return self._labels.setdefault(name.lower(), name)

    @act
    def open_issue(self, title, body=None, *, author=REPORTER, at=None, labels=(), number=None):
        """`labels` are those of an issue form. `number` skips ahead to a number."""
        issue = self._keep(Issue(self, number or self._last_number + 1, title, body, author, at))
        issue.labels = set(map(self.create_label, labels))
        issue.announce("opened", author, at)
        return issue

    @act
    def open_pull_request(
        self, title, body=None, *, author=MAINTAINER, at=None, closes=(), branch=None, number=None
    ):
        """`closes` lists the Issues that its `.merge()` will close."""
        number = number or self._last_number + 1
        pull = self._keep(PullRequest(self, number, title, body, author, at))
        pull.branch, pull.closes = branch, tuple(closes)
        for issue in closes:
            issue.closed_by.append(pull)
        return pull

    def write_file(self, path, content, *, branch=None, by=MAINTAINER):
        self.write_files({path: content}, branch=branch, by=by)

    def delete_file(self, path):
        self.write_files({path: None})

    @act
    def write_files(self, files, *, branch=None, by=MAINTAINER):
        """Push one commit. A file's content is text, bytes, or None to delete it."""
        branch = branch or self.default_branch
        before, existing = self.git.branches[branch], self.git.files(branch)
        self.git.push(branch, files, "Update files")
        self._note_push()
        self.emit("push", by, lambda: shapes.push(self, branch, before, existing, files))

    @act
    def publish_release(self, tag, body="", *, prerelease=False, by=MAINTAINER, tagged=False):
        """`tagged` says that its tag was pushed earlier."""
        release = shapes.release(self, tag, body, prerelease, by)
        self.releases.append(release)
        if not tagged:
            self._note_push()
        self.emit("release", by, action="published", release=release)

    @act
    def rename(self, name, *, by=MAINTAINER):
        """`name` is NAME or OWNER/NAME. The old one redirects."""
        old_owner, old_name = self.name.split("/")
        self.name = name if "/" in name else f"{old_owner}/{name}"
        self.github.repositories[self.name.lower()] = self
        if self.owner == old_owner:
            changes = {"repository": {"name": {"from": old_name}}}
            self.emit("repository", by, action="renamed", changes=changes)
            return
        if installation := self.installation:
            installation.repositories.remove(self)
            with self.github.quietly():
                self.github.install(self)
        changes = {"owner": {"from": {"user": shapes.user(old_owner)}}}
        self.emit("repository", by, action="transferred", changes=changes)

    @act
    def set_private(self, private=True, *, by=MAINTAINER):
        self.private = private
        self.emit("repository", by, action="privatized" if private else "publicized")

    @act
    def archive(self, *, by=MAINTAINER):
        self.archived = True
        self.emit("repository", by, action="archived")

    @act
    def delete(self, *, by=MAINTAINER):
        self.emit("repository", by, action="deleted")
        self.deleted = True
        if installation := self.installation:
            installation.repositories.remove(self)

    def emit(self, event, sender, describe=dict, **details):
        """`describe` makes the costly part of the payload, unless webhooks are off."""
        if self.github.is_quiet:
            return
        payload = {**details, **describe(), "repository": shapes.repository(self)}
        as_app, installation = self.github.webhooks.as_app, self.installation
        if as_app and installation:
            payload["installation"] = {"id": installation.id, "node_id": f"I_{installation.id}"}
        self.github.emit(event, sender, payload, send=bool(installation) or not as_app)

    def keep_comment(self, comment):
        self.comments[comment.id] = comment
        for timeline in self.comment_order.values():
            timeline.place(comment, comment.created_at)

    def forget_comment(self, comment):
        del self.comments[comment.id]
        for timeline in self.comment_order.values():
            timeline.remove(comment)

    def forget_issue(self, issue):
        for timeline in self.issue_order.values():
            timeline.remove(issue)
        for comment in issue.comments:
            self.forget_comment(comment)

    def _note_push(self):
        self.pushed_at = max(self.github.clock.now(), self.pushed_at + timedelta(seconds=1))

    def _keep(self, issue):
        if issue.number in self.issues:
            raise ValueError(f"{issue.ref} exists")
        self.issues[issue.number] = issue
        self._last_number = max(self._last_number, issue.number)
        for timeline in self.issue_order.values():
            timeline.place(issue, issue.created_at)
        return issue
