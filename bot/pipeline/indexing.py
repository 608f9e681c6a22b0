"""Turn stored issues into reports, and keep their readings for the matcher."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import replace

from bot.extract import EXTRACTOR_VERSION, read_report
from bot.extract.additions import sort_comments
from bot.faults.keys import component_at_fault, fault_of
from bot.history.bugs import answer_in
from bot.history.originals import claimed_originals
from bot.match.index.encoding import ENCODING_VERSION, encode
from bot.pipeline.services import Services
from bot.store import Records
from bot.store.profiles import NewProfile
from bot.store.readings import Reader
from bot.values.components import version_run
from bot.values.edits import EarlierReport
from bot.values.issues import Comment, Issue
from bot.values.reports import Encoding, Report

BATCH = 200


def stored_reports(
    records: Records, numbers: Collection[int], *, pinned: bool = True
) -> dict[int, Report]:
    """Read these issues afresh from their stored text, comments and linked logs."""
    threads = records.comments.on(numbers)
    with_logs = records.linked_logs.among(numbers)
    pins = records.earlier_reports.pinned(numbers) if pinned else {}
    reports = {}
    for issue in records.issues.numbered(numbers):
        number = issue.ref.number
        logs = records.linked_logs.texts(number) if number in with_logs else []
        reports[number] = read_stored(issue, threads[number], logs, pins.get(number))
    return reports


def read_stored(
    issue: Issue, comments: Sequence[Comment], logs: Sequence[str], pin: EarlierReport | None
) -> Report:
    if pin:
        issue = replace(issue, title=pin.title, body=pin.body)
        comments = [each for each in comments if each.by_bot or each.id in pin.comments]
        logs = [text for position, text in enumerate(logs) if position in pin.logs]
    said = sort_comments(issue, comments)
    report = read_report(
        issue.title,
        issue.body,
        repo=issue.ref.repo,
        additions=[*logs, *said.additions],
        others=said.asides,
        settled=issue.state != "open" and issue.closed_at is not None,
    )
    return replace(report, ref=issue.ref, created_at=issue.created_at, author=issue.author)


def index_issue(services: Services, records: Records, number: int) -> tuple[Report, Encoding]:
    """Make one stored issue findable, and return it as it reads now, even if it is pinned."""
    editions = records.readings.stale(_reader(services), among=[number])
    [(_, report, encoding)] = _index(services, records, [number], editions)
    if records.earlier_reports.pinned([number]):
        report = stored_reports(records, [number], pinned=False)[number]
        [encoding] = encode([report], services.embedder)
    return report, encoding


def index_stale(
    services: Services,
    records: Records,
    *,
    limit: int | None = None,
    progress: Callable[[int, int], None] | None = None,
) -> int:
    """Index up to `limit` issues that are new, changed, or were read by an older version.

    The newest go first. `progress` is given how many are done and how many there are. Returns
    how many remain.
    """
    editions = records.readings.stale(_reader(services))
    numbers = list(editions)[:limit]
    for start in range(0, len(numbers), BATCH):
        _index(services, records, numbers[start : start + BATCH], editions)
        if progress:
            progress(min(start + BATCH, len(numbers)), len(numbers))
    return len(editions) - len(numbers)


def is_indexed(services: Services, records: Records) -> bool:
    return not records.readings.stale(_reader(services))


def _index(
    services: Services, records: Records, numbers: Collection[int], stale: Mapping[int, int]
) -> list[tuple[int, Report, Encoding]]:
    reports = stored_reports(records, numbers)
    encodings = encode(list(reports.values()), services.embedder)
    readings = list(zip(reports, reports.values(), encodings, strict=True))
    if fresh := [reading for reading in readings if reading[0] in stale]:
        records.readings.save(_reader(services), stale, fresh, _profiles(records, reports))
    return readings


def _profiles(records: Records, reports: Mapping[int, Report]) -> dict[int, NewProfile]:
    threads = records.comments.on(reports.keys())
    profiles = {}
    for number, report in reports.items():
        facts, claims = report.facts, claimed_originals(threads[number])
        component = component_at_fault(facts, records.name)
        profiles[number] = NewProfile(
            component,
            version_run(facts, component),
            fault_of(facts),
            claims,
            answer_in(threads[number]),
        )
    return profiles


def _reader(services: Services) -> Reader:
    return Reader(EXTRACTOR_VERSION, ENCODING_VERSION, embeds=services.embedder is not None)
