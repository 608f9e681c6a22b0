"""`board`: write a repository's crash board as one HTML file."""

from typing import get_args

import click

from bot.cli.indexing import compare_with_progress, index_with_progress
from bot.cli.publishing import write_page
from bot.cli.terminal import show
from bot.history.trends import Order
from bot.insights.board import BUGS_SHOWN, build_board
from bot.pages.render import Pages
from bot.pipeline.services import Services
from bot.settings import Settings
from bot.values.issues import repository_name


@click.command()
@click.argument("repo", metavar="OWNER/NAME")
@click.option(
    "--out",
    metavar="FILE",
    required=True,
    type=click.Path(dir_okay=False, allow_dash=True),
    help="The file to write; - is standard output.",
)
@click.option(
    "--limit",
    metavar="N",
    type=click.IntRange(min=1),
    default=BUGS_SHOWN,
    show_default=True,
    help="Show at most N bugs.",
)
@click.option(
    "--sort",
    type=click.Choice(get_args(Order)),
    default="recent",
    show_default=True,
    help="Rank bugs by their recent reports, or by all.",
)
def board_command(repo: str, out: str, limit: int, sort: Order) -> None:
    """Write a repository's crash board as one HTML file.

    Run `tftriage sync` or `tftriage import` first.
    """
    repo, settings = repository_name(repo), Settings()
    with Services.open(settings, embed=False) as services:
        records = services.store.repositories.require(repo)
        index_with_progress(services, records)
        compare_with_progress(services, records)
        board = build_board(services, records, limit, sort)
    write_page(Pages(settings.web_url).board(board, live=False), out, board.repository)
    if out != "-":
        shown = len(board.rows)
        show(f"Wrote {out}. Bugs shown: {shown:,} of {shown + board.bugs_left_out:,}.")
