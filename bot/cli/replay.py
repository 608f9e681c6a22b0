"""`replay`: what the bot would have said about each issue of a history."""

import json
import os
import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path

import click

from bot.cli.importing import owner_of_changelogs, read_changelogs
from bot.cli.judging import judge_limit_option, rule_on_all
from bot.cli.publishing import write_page
from bot.cli.terminal import progress_bar, remark, show
from bot.config import Config, parse_config
from bot.embedding import load_embedder
from bot.errors import BadInputError
from bot.files.history import Record, read_history
from bot.files.reports import read_report_file
from bot.files.writing import writing
from bot.history.changelog import Changelog, Release, parse_changelog
from bot.insights.judged import with_rulings
from bot.insights.marks import marked
from bot.insights.rehearsal import Rehearser
from bot.insights.replay import dossiers, oldest_first, read_as_opened
from bot.insights.scorecard import Outcome, judge, shares
from bot.insights.trackers import Tracker, stored_tracker, trackers_in
from bot.knowledge.loading import load_folders
from bot.match.decide import decide
from bot.match.evidence import Dossier
from bot.pages.render import Pages
from bot.pipeline.judging import Judge, may_be_sent
from bot.pipeline.repository_files import stored_config
from bot.pipeline.services import Services
from bot.settings import Settings
from bot.values.entries import Entry
from bot.values.issues import REPOSITORY_NAME
from bot.values.matches import Reason
from bot.values.reports import Report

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
    "--out",
    metavar="PAGE",
    type=click.Path(dir_okay=False, allow_dash=True),
    help="Write the comments as one HTML file; - is standard output.",
)
@click.option(
    "--config",
    "config_file",
    metavar="FILE",
    help="Use these settings. Without it: a synced repository's own, or the defaults.",
)
@click.option(
    "--changelog",
    "changelogs",
    metavar="FILE",
    multiple=True,
    help="A changelog of the repository, for the comments of --out. May be repeated.",
)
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
@click.option(
    "--repo", metavar="OWNER/NAME", help="Of the changelogs, and of issues that name none."
)
@click.option("--own-repository", is_flag=True, help="Search only each issue's own repository.")
@judge_limit_option
def replay_command(
    source: str,
    out: str | None,
    config_file: str | None,
    changelogs: tuple[str, ...],
    predictions: Path | None,
    knowledge: tuple[Path, ...],
    repo: str | None,
    own_repository: bool,
    judge_limit: int | None,
) -> None:
    """Show what the bot would have said about each past issue.

    SOURCE is a history file, as for `import`, or the OWNER/NAME of a synced repository. It is
    replayed oldest first, and nothing is written to GitHub or to the index.
    """
    if changelogs and not out:
        raise BadInputError("--changelog only changes the comments: give --out PAGE too")
    settings, entries = Settings(), load_folders(knowledge)
    given = parse_config(read_report_file(config_file), config_file) if config_file else None
    config, trackers = _trackers(source, repo, given, settings)
    if changelogs:
        owner = owner_of_changelogs(trackers, repo)
        trackers[owner] = _with_changelogs(trackers[owner], changelogs)
    outputs = {"--predictions": predictions, "--out": Path(out) if out and out != "-" else None}
    _check_outputs(outputs, [source, *filter(None, [config_file]), *changelogs])

    history = oldest_first(
        marked(record, each) for each in trackers.values() for record in each.records.values()
    )
    gathered = _dossiers(history, entries, own_repository, settings)
    if settings.judge:
        gathered = _judged(gathered, trackers, config, settings, judge_limit)
    cases = ((record.issue, *case) for record, case in zip(history, gathered, strict=True))
    if out:
        rehearser = Rehearser(history, trackers, config, settings.web_url)
        outcomes = judge(history, (rehearser.answer(*case) for case in cases))
        page = Pages(settings.web_url).preview(rehearser.result())
        write_page(page, out, *(each.repository for each in trackers.values()))
    else:
        outcomes = judge(history, (decide(each, config.cutoffs.values) for _, _, each in cases))
    if predictions:
        with writing(predictions), predictions.open("w", encoding="utf-8") as output:
            output.writelines(map(_prediction, outcomes))
    (remark if out == "-" else show)("\n".join(_summary(outcomes)))
    if outputs["--out"]:
        show(f"\nWrote {out}. Open it in a browser to read the comments.")


def _trackers(
    source: str, repo: str | None, given: Config | None, settings: Settings
) -> tuple[Config, dict[str, Tracker]]:
    is_name = re.fullmatch(REPOSITORY_NAME, source, re.ASCII)
    if not is_name or Path(source).exists() or source.endswith((".json", ".jsonl", ".gz")):
        config = given or Config()
        return config, trackers_in(read_history(source, repo), config)
    with Services.open(settings, embed=False) as services:
        records = services.store.repositories.require(source)
        config = given or stored_config(records.files.contents())
        return config, {records.name.lower(): stored_tracker(services, records, config)}


def _with_changelogs(tracker: Tracker, paths: Sequence[str]) -> Tracker:
    releases: list[Release] = []
    for name, text in read_changelogs(paths).items():
        found = parse_changelog(text, tracker.repository.name).releases
        if not any(each.day for each in found):
            remark(f"Warning: {name} has no release with a date, so no comment draws on it.")
        releases += found
    return replace(tracker, changelog=Changelog(tuple(releases)))


def _check_outputs(outputs: Mapping[str, Path | None], inputs: Sequence[str]) -> None:
    """Before the work, so that a wrong path costs neither a long replay nor a file."""
    taken = [Path(each) for each in inputs]
    for option, path in outputs.items():
        if path is None:
            continue
        with writing(path):
            existed = path.exists()
            for other in taken:
                linked = existed and other.exists() and path.samefile(other)
                if linked or os.path.realpath(path) == os.path.realpath(other):
                    raise BadInputError(f"{option} would overwrite {other}")
            if option == "--out":
                path.parent.mkdir(parents=True, exist_ok=True)
            if not path.is_fifo():  # Its reader would take the closing for the end.
                path.open("a").close()
            if not existed:
                path.resolve().unlink()
        taken.append(path)


def _dossiers(
    history: Sequence[Record], entries: Sequence[Entry], own_repository: bool, settings: Settings
) -> Iterator[tuple[Report, Dossier]]:
    embedder = load_embedder() if settings.semantic else None
    readings = (read_as_opened(record, embedder) for record in history)
    gathered = dossiers(readings, entries, own_repository=own_repository)
    with progress_bar("Replaying") as advance:
        for done, (report, dossier) in enumerate(gathered):
            advance(done + 1, len(history))
            yield report, dossier


def _judged(
    gathered: Iterator[tuple[Report, Dossier]],
    trackers: Mapping[str, Tracker],
    config: Config,
    settings: Settings,
    limit: int | None,
) -> Iterator[tuple[Report, Dossier]]:
    allowed = {name for name, each in trackers.items() if may_be_sent(each.repository, config)}
    with Services.open(settings, embed=False) as services:
        if allowed and (reader := Judge.of(services)):
            rule = partial(rule_on_all, reader, limit)
            gathered = with_rulings(gathered, config.cutoffs.values, rule, allowed)
        else:
            remark("The judge is not asked: that needs `judge: true` in the config.")
        yield from gathered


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
    if not any(outcome.is_marked for outcome in outcomes):
        yield "\nNo duplicates are marked in this history, so there is no precision or recall."
        return
    yield "\nAgainst the duplicates that are marked (an unmarked one counts as wrong):"
    for name, (right, of) in shares(outcomes).items():
        if of:
            yield f"  {name:<20} {right / of:>4.0%}  {right:,} of {of:,} {_MEANINGS[name]}"


def _in_words(reason: Reason) -> str:
    return f"{reason.text} `{' '.join(reason.quote.split())}`" if reason.quote else reason.text
