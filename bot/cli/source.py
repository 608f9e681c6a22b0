"""What the commands that read a clone share."""

from pathlib import Path

import click

from bot.values.source import Source

source_option = click.option(
    "--source",
    metavar="DIR",
    type=click.Path(path_type=Path),
    help="A git clone of the program that crashed, to find the line and its probable fix in.",
)


def describe_source(source: Source) -> str:
    suspect = f", new in commit {source.suspect.commit[:10]}" if source.suspect else ""
    return f"The crash is at {source.path}:{source.line} in {source.tag}{suspect}."
