"""`learn`: draft knowledge entries from a repository's history."""

from collections.abc import Mapping, Sequence
from contextlib import ExitStack, suppress
from pathlib import Path

import click

from bot.cli.indexing import compare_with_progress, index_with_progress
from bot.cli.source import source_option
from bot.cli.terminal import progress_bar, remark, show
from bot.errors import BadInputError, GoneError
from bot.files.drafts import read_entry_files, read_ledger, write_ledger, write_whole
from bot.github import Connector, GitHub
from bot.insights.learn import Change, learn
from bot.insights.proposal import earlier_proposals, merged_entries, offered_before, propose
from bot.knowledge.drafts import issues_of
from bot.knowledge.loading import KNOWN_ISSUES
from bot.pipeline.clones import kept_clone
from bot.pipeline.scope import Scope, load_scope
from bot.pipeline.services import Services
from bot.pipeline.workspace import open_workspace
from bot.settings import Settings
from bot.source import Clone
from bot.values.issues import repository_name

MOST_DRAFTS = 500  # More would not fit in a pull request's text, let alone its review.


@click.command()
@click.argument("repo", metavar="OWNER/NAME")
@click.option(
    "--out",
    metavar="DIR",
    type=click.Path(path_type=Path),
    help=f"The folder to write to.  [default: {KNOWN_ISSUES}]",
)
@click.option(
    "--limit",
    metavar="N",
    type=click.IntRange(1, MOST_DRAFTS),
    default=200,
    show_default=True,
    help="Draft only the N most reported bugs.",
)
@source_option
@click.option("--pull-request", is_flag=True, help="Propose the drafts on GitHub instead.")
def learn_command(
    repo: str, out: Path | None, limit: int, source: Path | None, pull_request: bool
) -> None:
    """Draft knowledge entries from a synced or imported history.

    An entry that a person edited is never overwritten, and a second run changes nothing.
    """
    if out and pull_request:
        raise BadInputError(f"--pull-request proposes to {KNOWN_ISSUES}: leave out --out")
    repo, clone = repository_name(repo), Clone.open(source) if source else None
    with Services.open(Settings()) as services:
        records = services.store.repositories.require(repo)
        index_with_progress(services, records)
        with suppress(BadInputError):  # The stored config may have been mended since.
            compare_with_progress(services, records)
        if pull_request:
            _to_pull_request(services, repo, limit, clone)
        else:
            _to_folder(services, repo, out or Path(KNOWN_ISSUES), limit, clone)


def _to_folder(
    services: Services, repo: str, folder: Path, limit: int, clone: Clone | None
) -> None:
    files, ledger = read_entry_files(folder), read_ledger(folder)
    with ExitStack() as cleanup:
        scope, github = _open_if_possible(services, repo, cleanup)
        offered = {ref.number for ref in ledger if scope.renames.ref(ref).is_in(scope.home.name)}
        changes = _learn(services, scope, github, files, offered, limit, clone)
    for change in changes:
        write_whole(folder / change.path, change.text)
    # From the files, so that it also makes up for a run that was interrupted before this.
    texts = [*files.values(), *(change.text for change in changes)]
    if new := {ref for text in texts for ref in issues_of(text)} - ledger:
        write_ledger(folder, ledger | new)
    _list(changes, folder)
    if changes:
        remark(f"Review them, and then run: tftriage knowledge lint {folder}")


def _to_pull_request(services: Services, repo: str, limit: int, clone: Clone | None) -> None:
    with open_workspace(services, Connector(services.settings.credentials), repo) as workspace:
        scope, earlier = workspace.scope, earlier_proposals(workspace)
        files, offered = merged_entries(scope.home), offered_before(earlier)
        changes = _learn(services, scope, workspace.github, files, offered, limit, clone)
        proposal = propose(workspace, changes, earlier)
    _list(proposal.changes, Path(KNOWN_ISSUES))
    if scope.config.dry_run:
        click.echo("Nothing was proposed: the repository's config has dry_run.")
    elif proposal.url:
        show(f"Pull request: {proposal.url}")


def _open_if_possible(
    services: Services, repo: str, cleanup: ExitStack
) -> tuple[Scope, GitHub | None]:
    cause = "No GitHub credentials are set"
    if services.settings.has_credentials:
        connector = Connector(services.settings.credentials)
        try:
            workspace = cleanup.enter_context(open_workspace(services, connector, repo))
        except GoneError as gone:
            cause = str(gone)
        else:
            return workspace.scope, workspace.github
    remark(f"{cause}. Only maintainers who are already known count as such.")
    return load_scope(services, services.store.repositories.require(repo)), None


def _learn(
    services: Services,
    scope: Scope,
    github: GitHub | None,
    files: Mapping[str, str],
    offered: set[int],
    limit: int,
    clone: Clone | None,
) -> list[Change]:
    clone = clone or kept_clone(services, scope.home, github)
    with progress_bar("Drafting") as advance:
        harvest = learn(
            services,
            scope,
            github,
            files,
            limit=limit,
            offered=offered,
            clone=clone,
            progress=advance,
        )
    for problem in harvest.problems:
        remark(f"Warning: {problem}")
    for reason, bugs in harvest.passed_over.most_common():
        remark(f"Passed over: {bugs:,} ({reason})")
    return harvest.changes


def _list(changes: Sequence[Change], folder: Path) -> None:
    for change in changes:
        verb, reports = "new" if change.is_new else "refreshed", len(change.bug.reports)
        show(f"{verb:9} {folder / change.path} (reports: {reports})")
    new = sum(change.is_new for change in changes)
    click.echo(f"New drafts: {new}; refreshed: {len(changes) - new}.")
