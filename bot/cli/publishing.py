"""Write a page about a repository where the user asked for it."""

from pathlib import Path

import click

from bot.cli.terminal import remark
from bot.files.writing import writing
from bot.values.issues import Repository


def write_page(page: str, out: str, *about: Repository) -> None:
    """`-` is standard output."""
    for private in (each for each in about if each.private):
        remark(
            f"Warning: {private.name} is private, and the page quotes its issues. "
            "Publish it only to people who may read them."
        )
    if out == "-":
        click.echo(page.encode())
        return
    path = Path(out)
    with writing(path):
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(page.encode())
