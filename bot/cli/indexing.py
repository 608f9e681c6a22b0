"""The steps that several commands share: index and compare what is stored, showing progress."""

from bot.cli.terminal import progress_bar
from bot.pipeline.indexing import index_stale
from bot.pipeline.repeats import compare_reports
from bot.pipeline.scope import load_scope
from bot.pipeline.services import Services
from bot.store import Records


def index_with_progress(services: Services, records: Records) -> None:
    with progress_bar(f"Indexing {records.name}") as advance:
        index_stale(services, records, progress=advance)


def compare_with_progress(services: Services, records: Records) -> None:
    """Raises BadInputError when the repository's config is broken."""
    with progress_bar(f"Comparing the reports of {records.name}") as advance:
        compare_reports(services, load_scope(services, records), progress=advance)
