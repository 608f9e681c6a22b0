"""Find the replies whose bug has moved on since they were written.

Each look notes what the store said of all that its reply cites. Where that note is missing, as
after a lost cache, the bot's own stored comments tell what is cited.
"""

from collections.abc import Sequence
from functools import cache
from hashlib import sha256

from bot.pipeline.clones import releases_kept
from bot.pipeline.pacing import may_lead_again
from bot.pipeline.resolutions.resolver import Resolver
from bot.pipeline.scope import Scope
from bot.pipeline.triage.search import MOST_REQUESTS
from bot.pipeline.triage.sources import records_of, sources_of
from bot.pipeline.workspace import Workspace
from bot.plan.citations import listed_in
from bot.plan.reply import REPLY_MARKER, replies_in
from bot.plan.source import UNRELEASED
from bot.store.memos import Memo
from bot.store.repository_rows import in_batches
from bot.values.issues import Comment, IssueRef, Thread
from bot.values.matches import Match

_CITED_MEMO = Memo("reply-cites", dict[str, str])  # By issue: a digest for each thing cited.
_ABSENT = "-"  # Starts the digest of what is not stored, or not searched.
_RELEASES = "(releases)"  # The clone's, which a reply cites by saying that none has a commit.


def note_cited(workspace: Workspace, number: int, digests: dict[str, str]) -> None:
    memos = workspace.records.memos
    if not workspace.config.dry_run and digests != (memos.get(_CITED_MEMO, number) or {}):
        memos.put(_CITED_MEMO, number, value=digests, at=workspace.services.clock.now())


def led_by(workspace: Workspace, ref: IssueRef) -> list[int]:
    """The issues whose replies cite this one, and say less than is now known of it.

    After too many changes there are none, and they wait for the next catch-up.
    """
    key = str(ref).lower()
    noted = workspace.records.memos.all(_CITED_MEMO, containing=f'"{key}"')
    if not noted:
        return []
    services, scope = workspace.services, workspace.scope
    # This asks whose word counts, which is remembered.
    Resolver(services, scope, workspace.github, most_requests=MOST_REQUESTS).resolution(ref)
    digests, now = Digests(workspace), services.clock.now()
    citing = {int(number): {key: each[key]} for number, each in noted.items()}
    behind = _outdated(workspace, citing, digests)
    if behind and may_lead_again(workspace.records, ref.number, digests.of(key), now):
        return behind
    return []


def all_outdated(workspace: Workspace) -> list[int]:
    """From the store alone."""
    workspace.reload_scope()
    records = workspace.records
    noted = {int(number): each for number, each in records.memos.all(_CITED_MEMO).items()}
    for batch in in_batches(records.comments.threads_with(REPLY_MARKER)):
        threads = records.comments.on(batch)
        for issue in records.issues.numbered(batch):
            number = issue.ref.number
            thread = Thread(issue, workspace.github.login, tuple(threads[number]))
            for reply in replies_in(thread)[:1]:
                cited = dict.fromkeys(_cited(workspace.scope, reply), "")
                if number not in noted and issue.state != "open" and _is_whole(workspace, reply):
                    # Not worth the requests of a look: it follows from here on.
                    note_cited(workspace, number, Digests(workspace).of_reply(reply))
                else:
                    noted[number] = cited | noted.get(number, {})
    return _outdated(workspace, noted, Digests(workspace))


class Digests:
    """Each is of the store as it was when first asked for.

    Not of a title: whoever opened the original could have every reply edited at will.
    """

    def __init__(self, workspace: Workspace) -> None:
        self._workspace, self._scope = workspace, workspace.scope
        self._resolver = Resolver(workspace.services, workspace.scope, None)
        self.of = cache(self._digest)

    def take(self, matches: Sequence[Match]) -> None:
        """Of all that a reply with these matches could cite."""
        for match in matches:
            if match.verdict:
                for ref in (match.issue, *match.draws_on):
                    self.of(str(ref).lower())

    def of_reply(self, reply: Comment | None) -> dict[str, str]:
        return {key: self.of(key) for key in _cited(self._scope, reply)} if reply else {}

    def is_absent(self, key: str) -> bool:
        if "#" in key:
            return not self._resolver.case(IssueRef.parse(key))
        return key != _RELEASES and not records_of(self._scope, key)

    def _digest(self, key: str) -> str:
        known: Sequence[object] = ()
        if key == _RELEASES:
            known = releases_kept(self._workspace)
        elif "#" in key:
            ref = IssueRef.parse(key)
            records = records_of(self._scope, ref.repo)
            known = (
                self._resolver.resolution(ref),
                [entry for entry in self._scope.entries if entry.issue == ref],
                bool(records and records.earlier_reports.pinned([ref.number])),
            )
        return _ABSENT * self.is_absent(key) + sha256(ascii(known).encode()).hexdigest()[:12]


def _outdated(
    workspace: Workspace, noted: dict[int, dict[str, str]], digests: Digests
) -> list[int]:
    """A locked issue's reply only loses what is gone. Open issues come first."""
    if workspace.config.dry_run or workspace.records.repository.archived:
        return []
    issues = [
        each for batch in in_batches(noted) for each in workspace.records.issues.numbered(batch)
    ]
    return [
        issue.ref.number
        for issue in sorted(issues, key=lambda issue: issue.state != "open")
        if any(
            (not issue.locked or digests.is_absent(key)) and digests.of(key) != digest
            for key, digest in noted[issue.ref.number].items()
        )
    ]


def _cited(scope: Scope, reply: Comment) -> set[str]:
    listed = map(scope.renames.ref, listed_in(reply))
    awaited = [_RELEASES] if UNRELEASED in reply.body else []
    return {str(each).lower() for each in (*listed, *sources_of(scope, reply), *awaited)}


def _is_whole(workspace: Workspace, reply: Comment) -> bool:
    digests = Digests(workspace)
    return not any(digests.is_absent(str(each)) for each in sources_of(workspace.scope, reply))
