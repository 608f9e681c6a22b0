"""Gather the tally of the bot's own accuracy, from the store alone."""

from dataclasses import replace
from datetime import datetime

from bot.history.tally import Posted, Ruling, Tally, by_month
from bot.pipeline.recount import linked_issues, unchecked
from bot.pipeline.replies import known_replies
from bot.pipeline.resolutions.resolver import Resolver
from bot.pipeline.scope import Scope
from bot.pipeline.services import Services
from bot.store.repository_rows import in_batches
from bot.values.issues import Issue, IssueRef


def build_tally(services: Services, scope: Scope) -> Tally | None:
    """None until the bot has replied: before that, it may have been told not to."""
    records = scope.home
    replies, standing = known_replies(records)
    linked = linked_issues(records, replies)
    ruled = {each.ref.number for each in linked}
    batches = map(records.issues.numbered, in_batches(ruled | replies.keys()))
    issues = {i.ref.number: i for batch in batches for i in batch if not i.pull_request}
    replies = {number: each for number, each in replies.items() if number in issues}
    if not replies:
        return None
    since = min(each.at for each in replies.values())
    resolver = Resolver(
        services, replace(scope, home=replace(records, memos=records.memos.snapshot())), None
    )

    def ruling(issue: Issue) -> Ruling:
        if issue.ref.number not in ruled:
            return Ruling()
        return _ruling(resolver, scope, issue, replies.get(issue.ref.number), since)

    counted = [replies[number].read_at for number in standing & replies.keys()]
    return Tally(
        records.name,
        since,
        by_month((n, each.created_at, replies.get(n), ruling(each)) for n, each in issues.items()),
        {number: each.title for number, each in issues.items()},
        min(filter(None, counted), default=None) if all(counted) else None,
        len(unchecked(records, linked)),
    )


def _ruling(
    resolver: Resolver, scope: Scope, issue: Issue, reply: Posted | None, since: datetime
) -> Ruling:
    def reports_from(ref: IssueRef) -> set[IssueRef]:
        return {ref, *(case.original for case in resolver.chain(ref) if case.original)}

    if not (case := resolver.case(issue.ref)):
        return Ruling()
    originals = reports_from(case.original) if case.original else set()
    listed = map(scope.renames.ref, (reply and reply.listed) or ())
    first = resolver.case(case.original) if case.original else None
    return Ruling(
        duplicate=bool(case.original) or issue.state == "duplicate",
        set_apart=case.is_set_apart,
        original_known=bool(case.original),
        original_listed=any(originals & reports_from(ref) for ref in listed),
        findable=(issue.created_at >= since or reply is not None)
        and not (first and first.issue.created_at > issue.created_at),
    )
