"""`import`: load a history file, and changelogs, into the store."""

from collections import Counter, defaultdict
from collections.abc import Collection, Sequence
from contextlib import suppress
from pathlib import Path

import click

from bot.cli.indexing import compare_with_progress, index_with_progress
from bot.errors import BadInputError, TransientError, TriageError
from bot.files.history import Record, read_history
from bot.files.reports import read_report_file
from bot.pipeline.resolutions.rights import Rights
from bot.pipeline.services import Services
from bot.pipeline.sync.changelogs import import_changelogs
from bot.pipeline.sync.history_files import maintainers_in, store_history
from bot.settings import Settings


@click.command()
@click.argument("file", type=click.Path(path_type=Path))
@click.option(
    "--repo",
    metavar="OWNER/NAME",
    help="The repository of the changelogs, and of issues that name none.",
)
@click.option(
    "--changelog",
    "changelogs",
    metavar="FILE",
    multiple=True,
    help="A changelog of the repository. May be repeated.",
)
def import_command(file: Path, repo: str | None, changelogs: tuple[str, ...]) -> None:
    """Import past issues from a file.

    FILE is JSON Lines, or what `gh issue list --json` prints. Nothing is stored unless the whole
    file is sound. Importing it again changes nothing, or finishes an import that was interrupted.
    """
    by_repository: dict[str, list[Record]] = defaultdict(list)
    for record in read_history(file, repo):
        by_repository[record.issue.ref.repo.lower()].append(record)
    texts = read_changelogs(changelogs)
    owner = owner_of_changelogs(by_repository, repo) if texts else None
    with Services.open(Settings()) as services:
        try:
            for name, history in by_repository.items():
                records = store_history(services.store, history)
                Rights(records, records, services.clock).note_imported(maintainers_in(history))
                if name == owner:
                    for empty in import_changelogs(records, texts, services.clock.now()):
                        click.echo(f"Warning: {empty} has no heading of a release.", err=True)
                index_with_progress(services, records)
                with suppress(BadInputError):  # A broken config does not keep issues out.
                    compare_with_progress(services, records)
        except (TransientError, KeyboardInterrupt) as error:
            cause = str(error) or "interrupted"
            raise TriageError(f"{cause}. Part of {file} is imported: run this again") from error
    issues = sum(map(len, by_repository.values()))
    click.echo(f"Imported. Issues: {issues:,}. Repositories: {len(by_repository):,}.")


def read_changelogs(paths: Sequence[str]) -> dict[str, str]:
    """Each under its file's name, which a later copy replaces; namesakes under their paths."""
    names = Counter(Path(path).name for path in paths)
    return {
        path if names[Path(path).name] > 1 else Path(path).name: read_report_file(path)
        for path in paths
    }


def owner_of_changelogs(repositories: Collection[str], repo: str | None) -> str:
    owners = [name for name in repositories if not repo or name == repo.lower()]
    if not owners:
        whose = repo or "any repository"
        raise BadInputError(f"--changelog: the file has no issue of {whose}")
    if len(owners) > 1:
        raise BadInputError(
            f"--changelog: the file has {len(owners):,} repositories."
            " Say whose it is with --repo OWNER/NAME"
        )
    return owners[0]
