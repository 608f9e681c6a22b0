"""A repository's whole history in memory, from a file or from the store, for a replay."""

from collections import defaultdict
from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, replace

from bot.config import Config
from bot.files.history import Record
from bot.history.changelog import Changelog
from bot.pipeline.resolutions.archive import StoredArchive
from bot.pipeline.resolutions.rights import Rights
from bot.pipeline.scope import Scope
from bot.pipeline.services import Services
from bot.pipeline.sync.changelogs import stored_changelog, stored_entries
from bot.pipeline.sync.history_files import maintainers_in, stored_history
from bot.store import Records
from bot.values.issues import Comment, Repository


@dataclass(frozen=True)
class Tracker:
    repository: Repository
    records: Mapping[int, Record]  # By number, pull requests too.
    maintainers: frozenset[str] | None  # In lower case. None when the history does not tell.
    config: Config
    changelog: Changelog = field(default_factory=Changelog)
    # By issue, the pull requests that GitHub says closed it.
    linked_pulls: Mapping[int, Sequence[int]] = field(default_factory=dict)

    def is_by_maintainer(self, comment: Comment) -> bool:
        return (comment.author or "").lower() in (self.maintainers or ())


def trackers_in(history: Iterable[Record], config: Config) -> dict[str, Tracker]:
    """By name, in lower case. As in `import`, `author_association` tells who is a maintainer."""
    by_name: dict[str, list[Record]] = defaultdict(list)
    for record in history:
        by_name[record.issue.ref.repo.lower()].append(record)
    trackers = {}
    for name, records in by_name.items():
        told = maintainers_in(records)
        trackers[name] = Tracker(
            Repository(records[0].issue.ref.repo),
            {record.issue.ref.number: record for record in records},
            frozenset(login.lower() for login in told if told[login]) if told else None,
            config,
        )
    return trackers


def stored_tracker(services: Services, records: Records, config: Config) -> Tracker:
    """With what GitHub has answered so far. It is asked nothing."""
    home = replace(records, memos=records.memos.snapshot())
    renames = records.former_names.renames()
    archive = StoredArchive(services, Scope(home, config, (), (), (), {}, renames), home, None)
    by_number, linked = {}, {}
    for record in stored_history(records):
        issue = record.issue
        if issue.pull_request:
            issue = replace(issue, body=renames.text(issue.body))
        thread = tuple(replace(each, body=renames.text(each.body)) for each in record.comments)
        by_number[issue.ref.number] = Record(issue, thread, original=archive.marked_original(issue))
        if pulls := archive.pulls_linked(issue):
            linked[issue.ref.number] = tuple(pulls)
    maintainers = _maintainers(Rights(home, home, services.clock), by_number.values())
    return Tracker(records.repository, by_number, maintainers, config, _dated(records), linked)


def _maintainers(rights: Rights, history: Collection[Record]) -> frozenset[str] | None:
    writers = {each.author for record in history for each in record.comments}
    writers |= {record.issue.author for record in history}
    answers = {login.lower(): rights.known(login) for login in writers if login}
    if not rights.were_imported() and all(answer is None for answer in answers.values()):
        return None
    return frozenset(login for login, known in answers.items() if known or rights.presumed(login))


def _dated(records: Records) -> Changelog:
    """The store keeps a release's numbers apart from its day and its entries."""
    entries = stored_entries(records).releases
    days = {each.version: each.day for each in entries if each.day}
    numbers = stored_changelog(records).releases
    return Changelog((*(replace(each, day=days.get(each.version)) for each in numbers), *entries))
