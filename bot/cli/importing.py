"""`import`: load a history file into the store."""

from collections import defaultdict
from pathlib import Path

import click

from bot.cli.indexing import index_with_progress
from bot.errors import TransientError, TriageError
from bot.files.history import Record, read_history
from bot.pipeline.services import Services
from bot.pipeline.sync.history_files import store_history
from bot.settings import Settings


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option("--repo", metavar="OWNER/NAME", help="The repository of issues that name none.")
def import_command(file: Path, repo: str | None) -> None:
    """Import past issues from a file.

    FILE is JSON Lines, or what `gh issue list --json` prints. Nothing is stored unless the whole
    file is sound. Importing it again changes nothing, or finishes an import that was interrupted.
    """
    by_repository: dict[str, list[Record]] = defaultdict(list)
    for record in read_history(file, repo):
        by_repository[record.issue.ref.repo.lower()].append(record)
    with Services.open(Settings()) as services:
        try:
            for history in by_repository.values():
                index_with_progress(services, store_history(services.store, history))
        except (TransientError, KeyboardInterrupt) as error:
            cause = str(error) or "interrupted"
            raise TriageError(f"{cause}. Part of {file} is imported: run this again") from error
    issues = sum(map(len, by_repository.values()))
    click.echo(f"Imported. Issues: {issues:,}. Repositories: {len(by_repository):,}.")
