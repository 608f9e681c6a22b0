"""The clones that the server and the Action keep, for repositories whose config asks for one."""

import logging
import shutil
from contextlib import suppress
from datetime import timedelta

from bot.github import GitHub
from bot.pipeline.services import Services
from bot.pipeline.workspace import Workspace
from bot.settings import Settings
from bot.source import Clone, SourceError, read_source
from bot.source.kept import KeptClone, Remote
from bot.store import Records, Store
from bot.values.facts import Facts
from bot.values.source import Source

log = logging.getLogger(__name__)

REFRESH_SECONDS = 300
REPLY_SECONDS = 10  # Then the reply goes out without the source.
FRESH_FOR = timedelta(hours=1)
RETRY_AFTER = timedelta(hours=20)  # So the next daily run tries again.


def kept_clone(services: Services, records: Records, github: GitHub | None = None) -> Clone | None:
    """The repository's clone on this machine, if there is one.

    It fetches the files that a query needs. For a private repository that takes `github`.
    """
    remote = (
        _remote(services, records, github) if github or not records.repository.private else None
    )
    return _kept(services.settings, records).open(records.name, remote)


def source_for_reply(workspace: Workspace, facts: Facts) -> tuple[Source | None, tuple[str, ...]]:
    """What the clone says of a crash, and why it could not be asked. Never raises SourceError."""
    services, records = workspace.services, workspace.records
    if not (workspace.config.source and any(panic.culprit for panic in facts.panics)):
        return None, ()
    try:
        if clone := kept_clone(services, records, workspace.github):
            return read_source(clone, facts, seconds=REPLY_SECONDS), ()
        problem = _kept(services.settings, records).problem or "there is no clone yet"
    except SourceError as error:
        problem = str(error)
    return None, (f"the source was not read: {problem}",)


def releases_kept(workspace: Workspace) -> list[str]:
    """The tags of the releases that the clone has."""
    with suppress(SourceError):
        if clone := kept_clone(workspace.services, workspace.records):
            return [each.tag for each in clone.releases]
    return []


def is_clone_due(workspace: Workspace) -> bool:
    """Whether `keep_clone` has something to do, though no release is known to have come."""
    kept = _kept(workspace.services.settings, workspace.records)
    if not workspace.config.source:
        return kept.home.exists()
    return kept.age > (RETRY_AFTER if kept.problem else FRESH_FOR)


def keep_clone(workspace: Workspace) -> tuple[str, ...]:
    """Make, refresh or remove the clone, as the config says. Returns what went wrong."""
    services, records = workspace.services, workspace.records
    kept = _kept(services.settings, records)
    if not workspace.config.source:
        kept.remove()
        return ()
    try:
        kept.refresh(_remote(services, records, workspace.github), REFRESH_SECONDS)
        problem = kept.problem
    except OSError as error:
        problem = str(error)
    if not problem:
        return ()
    log.warning("%s was not cloned: %s", records.name, problem)
    return (f"the source was not fetched: {problem}",)


def remove_forgotten_clones(settings: Settings, store: Store) -> None:
    """Also those that another machine forgot: each keeps its own."""
    stored = {_kept(settings, records).home for records in store.repositories.all()}
    for home in set(settings.clones_folder.glob("clone-*")) - stored:
        shutil.rmtree(home, ignore_errors=True)


def _kept(settings: Settings, records: Records) -> KeptClone:
    """By GitHub's id, which outlasts a rename and never passes to another repository."""
    home = settings.clones_folder / f"clone-{records.repository.github_id}"
    return KeptClone(home, settings.source_megabytes * 10**6)


def _remote(services: Services, records: Records, github: GitHub | None) -> Remote:
    url = f"{services.settings.web_url}/{records.name}.git"
    return Remote(url, github.token if github else lambda: None)
