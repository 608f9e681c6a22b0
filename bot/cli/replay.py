"""`replay`: what the bot would have said about each issue of a history."""

import json
import re
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import TextIO

import click

from bot.cli.terminal import progress_bar, show
from bot.embedding import load_embedder
from bot.errors import BadInputError
from bot.files.history import Record, read_history
from bot.files.writing import writing
from bot.insights.replay import oldest_first, read_as_opened, replay
from bot.insights.scorecard import Outcome, judge, shares
from bot.knowledge.loading import load_folders
from bot.pipeline.sync.history_files import stored_history
from bot.settings import Settings
from bot.store import Store
from bot.values.entries import Entry
from bot.values.issues import REPOSITORY_NAME
from bot.values.matches import Match, Reason

_EXAMPLES = 10
_MEANINGS = {
    "duplicate precision": "called duplicates are marked so",
    "duplicate recall": "marked duplicates are called so",
    "comment precision": "comments list a marked twin",
    "comment recall": "marked duplicates get a comment that lists a twin",
    "recall@1": "marked duplicates have a twin ranked first",
    "recall@5": "marked duplicates have a twin in the first five",
    "quiet": "other issues get no match listed",
}


@click.command()
@click.argument("source")
@click.option(
    "--predictions",
    metavar="OUT",
    type=click.Path(path_type=Path),
    help="Write each issue's matches here, as JSON Lines.",
)
@click.option(
    "--knowledge",
    metavar="DIR",
    multiple=True,
    type=click.Path(path_type=Path),
    help="Match this folder's entries too. Without it, none are used.",
)
@click.option("--repo", metavar="OWNER/NAME", help="The repository of issues that name none.")
@click.option("--own-repository", is_flag=True, help="Search only each issue's own repository.")
def replay_command(
    source: str,
    predictions: Path | None,
    knowledge: tuple[Path, ...],
    repo: str | None,
    own_repository: bool,
) -> None:
    """Show what the bot would have said about each past issue.

    SOURCE is a history file, as for `import`, or the OWNER/NAME of a synced repository. It is
    replayed oldest first, and nothing is written to GitHub or to the index.
    """
    entries = load_folders(knowledge)
    history = oldest_first(_history(source, repo))
    with _opened(predictions, source) as output:
        outcomes = judge(history, _answers(history, entries, own_repository))
        if output:
            output.writelines(map(_prediction, outcomes))
    show("\n".join(_summary(outcomes)))


def _history(source: str, repo: str | None) -> list[Record]:
    is_name = re.fullmatch(REPOSITORY_NAME, source, re.ASCII)
    if not is_name or Path(source).exists() or source.endswith((".json", ".jsonl", ".gz")):
        return read_history(source, repo)
    with closing(Store(Settings().database_url)) as store:
        return list(stored_history(store.repositories.require(source)))


def _answers(
    history: Sequence[Record], entries: Sequence[Entry], own_repository: bool
) -> Iterator[list[Match]]:
    embedder = load_embedder() if Settings().semantic else None
    readings = (read_as_opened(record, embedder) for record in history)
    with progress_bar("Replaying") as advance:
        for done, matches in enumerate(replay(readings, entries, own_repository=own_repository), 1):
            advance(done, len(history))
            yield matches


@contextmanager
def _opened(path: Path | None, source: str) -> Iterator[TextIO | None]:
    """Opened before the work, so that a wrong path does not cost a long replay."""
    if path is None:
        yield None
        return
    with writing(path):
        if path.exists() and Path(source).exists() and path.samefile(source):
            raise BadInputError(f"--predictions would overwrite the history {source}")
        with path.open("w", encoding="utf-8") as output:
            yield output


def _prediction(outcome: Outcome) -> str:
    matches = [match.as_json() for match in outcome.matches]
    return json.dumps({"issue": str(outcome.issue), "matches": matches}) + "\n"


def _summary(outcomes: Sequence[Outcome]) -> Iterator[str]:
    answered = [outcome for outcome in outcomes if outcome.shown]
    duplicates = sum(outcome.claimed for outcome in answered)
    yield f"Issues replayed: {len(outcomes):,}"
    yield f"  called a duplicate    {duplicates:>7,}"
    yield f"  shown related issues  {len(answered) - duplicates:>7,}"
    yield f"  no match listed       {len(outcomes) - len(answered):>7,}"
    if answered:
        yield "\nThe latest matches that it would have listed:"
    for outcome in answered[-_EXAMPLES:]:
        match = outcome.shown[0]
        yield f"  {outcome.issue} -> {match.issue} ({match.verdict})"
        yield from (f"      {_in_words(reason)}" for reason in match.reasons)
    if not any(outcome.has_twin for outcome in outcomes):
        yield "\nNo duplicates are marked in this history, so there is no precision or recall."
        return
    yield "\nAgainst the duplicates that are marked (an unmarked one counts as wrong):"
    for name, (right, of) in shares(outcomes).items():
        if of:
            yield f"  {name:<20} {right / of:>4.0%}  {right:,} of {of:,} {_MEANINGS[name]}"


def _in_words(reason: Reason) -> str:
    return f"{reason.text} `{' '.join(reason.quote.split())}`" if reason.quote else reason.text
