"""`forget`: delete what is stored of a repository."""

from contextlib import closing

import click

from bot.pipeline.clones import remove_forgotten_clones
from bot.settings import Settings
from bot.store import Store
from bot.values.issues import repository_name


@click.command()
@click.argument("repo", metavar="OWNER/NAME")
def forget_command(repo: str) -> None:
    """Delete what is stored of a repository, and its clone.

    The server stops looking after it, and nothing on GitHub changes. Its next webhook, or the
    App's installation on it, brings it back.
    """
    settings = Settings()
    with closing(Store(settings.database_url)) as store:
        records = store.repositories.require(repository_name(repo))
        store.repositories.forget(records)
        remove_forgotten_clones(settings, store)
    click.echo(f"Forgot {records.name}.")
