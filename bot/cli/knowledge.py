"""`knowledge`: check entries, draft one, and print their schema."""

from pathlib import Path

import click

from bot.cli.source import source_option
from bot.cli.terminal import show
from bot.errors import BadInputError
from bot.extract import read_report, split_title
from bot.files.reports import read_report_file
from bot.knowledge.drafting import draft_entry, suggest_slug
from bot.knowledge.linting import lint
from bot.knowledge.loading import KNOWN_ISSUES, bundled_folder, read_folder
from bot.knowledge.schema import EntryModel
from bot.settings import Settings
from bot.source import Clone, read_source
from bot.values.issues import IssueRef
from bot.values.reports import Report
from bot.yamlfile import json_schema


@click.group()
def knowledge_command() -> None:
    """Check and draft knowledge entries."""


@knowledge_command.command("lint")
@click.argument("folder", metavar="[DIR]", required=False, type=click.Path(path_type=Path))
def lint_command(folder: Path | None) -> None:
    """Check the entries in DIR, and exit 1 on a problem.

    The default is .github/known-issues if it exists, or else the bundled entries.
    """
    own = Path(KNOWN_ISSUES)
    folder = folder or (own if own.is_dir() else bundled_folder())
    shelf = read_folder(folder)
    problems = [*shelf.problems, *lint(shelf.entries)]
    for problem in problems:
        show(problem)
    if problems:
        show(f"{_counted(len(problems), 'problem', 'problems')} in {folder}")
        raise SystemExit(1)
    entries = _counted(len(shelf.entries), "entry", "entries")
    show(f"{entries} in {folder}, no problems")


@knowledge_command.command("new")
@click.argument("file")
@click.option("--issue", metavar="REF", help="The bug's first report: owner/name#12 or its URL.")
@source_option
def new_command(file: str, issue: str | None, source: Path | None) -> None:
    """Print a draft entry for the report in FILE.

    FILE may also be - for standard input, or an issue on GitHub: owner/name#12 or its URL.
    """
    original = IssueRef.parse(issue) if issue else None
    if remote := _issue_named(file):
        report = _fetch(remote)
        sources = [f"{Settings().web_url}/{remote.repo}/issues/{remote.number}"]
    else:
        title, body = split_title(read_report_file(file))
        report = read_report(title, body, repo=original.repo if original else None)
        sources = []
    note = f"A draft: finish it, and save it as {KNOWN_ISSUES}/{suggest_slug(report)}.yaml"
    site = read_source(Clone.open(source), report.facts) if source else None
    try:
        draft = draft_entry(
            report,
            issue=original or remote,
            sources=sources,
            notes=[note],
            source=site,
            web_url=Settings().web_url,
        )
    except BadInputError as error:
        raise BadInputError(f"{file}: {error}") from error
    click.echo(draft, nl=False)


@knowledge_command.command("schema")
def schema_command() -> None:
    """Print the JSON Schema of an entry, for an editor."""
    show(json_schema(EntryModel))


def _issue_named(source: str) -> IssueRef | None:
    try:
        ref = IssueRef.parse(source)
    except BadInputError:
        return None
    return None if Path(source).exists() else ref


def _fetch(ref: IssueRef) -> Report:
    from bot.github import Connector  # Slow to import, and a file does not need it.

    issue = Connector(Settings().credentials).connect(ref.repo).issue(ref)
    return read_report(issue.title, issue.body, repo=ref.repo)


def _counted(count: int, one: str, many: str) -> str:
    return f"{count} {one if count == 1 else many}"
