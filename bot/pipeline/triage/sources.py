"""Ask GitHub about all that a reply draws on, as the store may be wrong about it.

No sync shows a deleted issue, no webhook tells when a repository that is only searched goes
private, and an Action's run that heard of either could save nothing.
"""

from dataclasses import replace

from bot.errors import GoneError, RefusedError
from bot.pipeline.indexing import index_issue
from bot.pipeline.scope import Scope
from bot.pipeline.triage.gather import Consult
from bot.pipeline.triage.pinning import pin_report
from bot.pipeline.triage.search import search
from bot.pipeline.workspace import Workspace
from bot.plan.citations import Source, drawn_on, issues_behind
from bot.plan.reply import replies_in
from bot.store import Records
from bot.values.actions import MARKER_PREFIX
from bot.values.issues import Comment, IssueRef, Thread
from bot.values.matches import Match
from bot.values.reports import Encoding, Report


class Sources:
    """Those of one issue's reply. However often it searches, it asks about each once."""

    def __init__(self) -> None:
        self._stands: dict[Source, bool] = {}
        self._weighed: set[IssueRef] = set()
        self._corrections = 0

    def lost_from(self, workspace: Workspace, thread: Thread) -> list[Source]:
        """What the reply that is there drew on, and is now deleted or private.

        The rest is stored: what the index lacks would be withdrawn from the reply.
        """
        used = [s for reply in replies_in(thread)[:1] for s in sources_of(workspace.scope, reply)]
        return [source for source in used if not self._check(workspace, source)]

    def search(
        self, workspace: Workspace, report: Report, encoding: Encoding, consult: Consult | None
    ) -> list[Match]:
        """Search again until nothing that would be shown turns out otherwise than stored."""
        while True:
            if not all(self._stands.values()):
                workspace.reload_scope()
            scope, corrections = workspace.scope, self._corrections
            matches = search(
                workspace.services, scope, report, encoding, workspace.github, consult=consult
            )
            shown = [match for match in matches if match.verdict]
            issues = (ref for match in shown for ref in issues_behind(match))
            sources: list[Source] = [*lenders(scope, shown), *issues]
            for source in sources:
                self._check(workspace, source)
            if self._corrections == corrections:
                self._pin(workspace, shown)
            if self._corrections == corrections:
                return [_titled_as_pinned(scope, match) for match in matches]

    def may_draw_on(self, workspace: Workspace, repo: str) -> bool:
        return self._check(workspace, repo.lower())

    def _pin(self, workspace: Workspace, shown: list[Match]) -> None:
        advising = [match for match in shown if match.basis != "aside"]
        for ref in (ref for match in advising for ref in issues_behind(match)):
            if ref not in self._weighed and (records := records_of(workspace.scope, ref.repo)):
                self._corrections += pin_report(workspace, records, ref.number)
                self._weighed.add(ref)

    def _check(self, workspace: Workspace, source: Source) -> bool:
        if source not in self._stands:
            if isinstance(source, str):
                self._stands[source] = self._is_public(workspace, source)
            else:
                reachable = self._check(workspace, source.repo.lower())
                self._stands[source] = reachable and self._exists(workspace, source)
        return self._stands[source]

    def _is_public(self, workspace: Workspace, name: str) -> bool:
        """Or is the reply's own repository."""
        home, searched = workspace.records, records_of(workspace.scope, name)
        if name.lower() == home.name.lower():
            return True
        try:
            found = workspace.github.repository(name)
            if not found.private or found.github_id == home.repository.github_id:
                return True
        except GoneError:
            pass
        except RefusedError:
            if searched:
                raise
            return True  # It is not drawn on again, and a refusal shows nothing.
        if searched:
            workspace.services.store.repositories.withdraw(searched)
            workspace.reload_scope()
            self._corrections += 1
        return False

    def _exists(self, workspace: Workspace, ref: IssueRef) -> bool:
        if records := records_of(workspace.scope, ref.repo):
            try:
                self._corrections += _refresh(workspace, records, ref)
            except GoneError:
                if records.issues.get(ref.number):
                    records.issues.remove(ref.number)
                    self._corrections += 1
                return False
            except RefusedError:  # Another organisation may shut out this token.
                pass
        return True


def sources_of(scope: Scope, reply: Comment) -> list[Source]:
    """Under their present names."""
    names = [scope.home.name, *scope.config.also_search]
    reply = replace(reply, body=scope.renames.text(reply.body))
    return [
        scope.renames.ref(source) if isinstance(source, IssueRef) else source
        for source in drawn_on(reply, names, scope.entries)
    ]


def lenders(scope: Scope, matches: list[Match]) -> tuple[str, ...]:
    """The other repositories whose entries are among those with a verdict."""
    entries = {match.entry for match in matches if match.verdict}
    return tuple(each.name.lower() for each in scope.others if entries & set(scope.lent[each.id]))


def records_of(scope: Scope, name: str) -> Records | None:
    return next((each for each in scope.searched if each.name.lower() == name.lower()), None)


def _refresh(workspace: Workspace, records: Records, ref: IssueRef) -> bool:
    """Store an issue as it is now, and say whether a search could come out differently."""
    issue, stored = workspace.github.issue(ref), records.issues.get(ref.number)
    said = records.comments.on([ref.number])[ref.number]
    records.issues.save([issue])
    if not stored or (stored.updated_at, len(said)) != (issue.updated_at, issue.comment_count):
        comments = workspace.github.comments(ref) if issue.comment_count else ()
        records.comments.replace(ref.number, comments)
    now, now_said = records.issues.get(ref.number), records.comments.on([ref.number])[ref.number]
    if issue.pull_request or (now, now_said) == (stored, said):
        return False
    index_issue(workspace.services, records, ref.number)
    me = workspace.github.login
    # Mostly all that is new is the bot's own reply there, and its labels.
    return not (
        stored
        and now
        and (stored.text, stored.state, stored.milestone) == (now.text, now.state, now.milestone)
        and (stored.state == "open" or stored.labels == now.labels)
        and [c for c in said if not _is_reply(c, me)]
        == [c for c in now_said if not _is_reply(c, me)]
    )


def _is_reply(comment: Comment, me: str) -> bool:
    return comment.author == me and comment.body.startswith(MARKER_PREFIX)


def _titled_as_pinned(scope: Scope, match: Match) -> Match:
    records, number = records_of(scope, match.issue.repo), match.issue.number
    if records and match.verdict and not match.entry:
        for pin in records.earlier_reports.pinned([number]).values():
            return replace(match, title=pin.title)
    return match
