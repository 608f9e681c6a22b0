"""`backlog`: list the open issues that look fixed or repeated."""

import json
from collections.abc import Iterator
from functools import partial
from pathlib import Path

import click

from bot.cli.indexing import index_with_progress
from bot.cli.judging import judge_limit_option, rule_on_all
from bot.cli.publishing import write_page
from bot.cli.terminal import progress_bar, remark, show
from bot.errors import BadInputError
from bot.insights.backlog import Backlog, build_backlog
from bot.pages.render import Pages
from bot.pipeline.judging import Judge
from bot.pipeline.services import Services
from bot.settings import Settings
from bot.source import Clone
from bot.values.backlog import Finding
from bot.values.issues import repository_name


@click.command()
@click.argument("repo", metavar="OWNER/NAME")
@click.option(
    "--source",
    metavar="DIR",
    type=click.Path(path_type=Path),
    help="A git clone, in which to look for each crash's probable fix.",
)
@click.option("--json", "as_json", is_flag=True, help="Print one line of JSON for each issue.")
@click.option(
    "--out",
    metavar="PAGE",
    type=click.Path(dir_okay=False, allow_dash=True),
    help="Write the list as one HTML file; - is standard output.",
)
@judge_limit_option
def backlog_command(
    repo: str, source: Path | None, as_json: bool, out: str | None, judge_limit: int | None
) -> None:
    """List the open issues that look fixed or repeated.

    Run `tftriage sync` or `tftriage import` first. Nothing is written to GitHub.
    """
    if as_json and out == "-":
        raise BadInputError("--json and `--out -` both print: give --out a file")
    repo, settings = repository_name(repo), Settings()
    clone = Clone.open(source) if source else None
    with Services.open(settings, embed=False) as services:
        records = services.store.repositories.require(repo)
        index_with_progress(services, records)
        judge = Judge.of(services)
        rule = partial(rule_on_all, judge, judge_limit) if judge else None
        with progress_bar("Looking at the open issues") as advance:
            backlog = build_backlog(services, records, clone=clone, rule=rule, progress=advance)
    for problem in backlog.problems:
        remark(problem)
    if as_json:
        for finding in backlog.findings:
            show(json.dumps(finding.as_json()))
    elif not out:
        for finding in backlog.findings:
            show("\n".join(_lines(finding)) + "\n")
    if out:
        page = Pages(settings.web_url).backlog(backlog.repository, backlog, live=False)
        write_page(page, out, backlog.repository)
    if out != "-":
        (remark if as_json else show)(f"{f'Wrote {out}. ' if out else ''}{_tally(backlog)}")


def _lines(finding: Finding) -> Iterator[str]:
    yield f"#{finding.issue.ref.number} {_one_line(finding.issue.title)}"
    releases = f" in {', '.join(finding.fixed_in)}" if finding.fixed_in else ""
    if finding.kind == "fixed":
        yield f"  Looks fixed{releases}"
    if finding.match:
        yield f"  Repeats {finding.original} {_one_line(finding.match.title)}"
    yield f"  Why: {_one_line('; '.join(map(str, finding.reasons)))}"
    if finding.command:
        yield f"  {finding.command}"


def _one_line(text: str) -> str:
    """Users' text must not pass for a command to paste."""
    return " ".join(text.split())


def _tally(backlog: Backlog) -> str:
    fixed = sum(finding.kind == "fixed" for finding in backlog.findings)
    repeated = len(backlog.findings) - fixed
    return f"Open issues: {backlog.open_issues:,}. Look fixed: {fixed:,}; repeated: {repeated:,}."
