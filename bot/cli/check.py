"""`check`: triage one report or log, and print what the bot would say."""

import json
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import click

from bot.cli.extract import describe
from bot.cli.source import describe_source, source_option
from bot.cli.terminal import remark, show
from bot.files.reports import read_report_file
from bot.knowledge.loading import load_folders, overlay
from bot.pipeline.triage.preview import Preview, ReadSource, preview, preview_alone
from bot.source import Clone, read_source
from bot.values.entries import Entry
from bot.values.issues import repository_name


@click.command()
@click.argument("file")
@click.option(
    "--repo",
    metavar="OWNER/NAME",
    help="Answer as in this repository: with its synced or imported issues, entries and config.",
)
@click.option(
    "--knowledge",
    "folders",
    metavar="DIR",
    multiple=True,
    type=click.Path(path_type=Path),
    help="A folder of knowledge entries to add to the bundled ones. May be repeated.",
)
@source_option
@click.option("--json", "as_json", is_flag=True, help="Print facts, matches, labels and comment.")
def check_command(
    file: str, repo: str | None, folders: tuple[Path, ...], source: Path | None, as_json: bool
) -> None:
    """Triage a report or a log, and print the comment. FILE may be - for standard input."""
    text, extra = read_report_file(file), load_folders(folders)
    read = partial(read_source, Clone.open(source)) if source else None
    if repo is None:
        result = preview_alone(text, extra, read_source=read)
    else:
        result = _in_repository(text, repository_name(repo), extra, read)
    show(json.dumps(result.as_json()) if as_json else _readable(result))


def _in_repository(
    text: str, repo: str, extra: Sequence[Entry], read: ReadSource | None
) -> Preview:
    # Imported here, so that a check against knowledge alone starts without the database.
    from bot.pipeline.judging import Judge
    from bot.pipeline.scope import load_scope
    from bot.pipeline.services import Services
    from bot.pipeline.triage.changelog import changelog_answers
    from bot.pipeline.triage.consulting import Consulting
    from bot.pipeline.triage.search import among_stored
    from bot.settings import Settings

    settings = Settings()
    with Services.open(settings) as services:
        records = services.store.repositories.find(repo)
        if records is None:
            remark(
                f"No issues of {repo} are stored, so only the knowledge base is searched. "
                f"`tftriage sync {repo}` or `tftriage import` adds them."
            )
            return preview_alone(text, extra, repo, read)
        scope = load_scope(services, records)
        for problem in scope.problems:
            remark(problem)
        scope = replace(scope, entries=overlay(scope.entries, extra))
        judge = Judge.of(services)
        consulting = Consulting(judge) if judge else None
        result = preview(
            text,
            among_stored(services, scope, consulting),
            scope.config,
            repo=records.name,
            web_url=settings.web_url,
            read_source=read,
            changelog=partial(changelog_answers, scope),
        )
    for consultation in consulting.held if consulting else ():
        remark(f"Note: {consultation}.")
    return result


def _readable(result: Preview) -> str:
    silence = (
        f"No comment: nothing known matches this report. What was read:\n{describe(result.facts)}"
    )
    silence += f"\n{describe_source(result.source)}" if result.source else ""
    labels = f"\n\nLabels: {', '.join(result.labels)}" if result.labels else ""
    return (result.comment or silence) + labels
