"""Keep the set of served repositories equal to the set that the bot is installed on.

A wrong GITHUB_API_URL, a lapsed token and a suspension all look like a repository's end. So one
that is merely out of reach is kept for a while, and only an event that GitHub bears out deletes it.
"""

import logging
from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta

from bot.errors import BadInputError, TriageError
from bot.github import Connector
from bot.pipeline.clones import remove_forgotten_clones
from bot.pipeline.repository_files import stored_config
from bot.pipeline.services import Services
from bot.pipeline.workspace import RepositoryGoneError, Workspace, connect, describe
from bot.store import Records
from bot.values.jobs import Job

log = logging.getLogger(__name__)

LOST_KEPT = timedelta(days=7)


@contextmanager
def serving(services: Services, connector: Connector, job: Job) -> Iterator[Workspace]:
    """Open the job's repository, and go on looking after it. Commands that run once do not."""
    repositories, name = services.store.repositories, job.repo or ""
    with connect(services, connector, name, job.installation_id) as github:
        found = describe(github, name)
        if job.repo_id not in (None, found.github_id) and (known := stored(services, job)):
            found = describe(github, known.name)  # Renamed since, and another has the old name.
        if job.repo_id not in (None, found.github_id):
            raise RepositoryGoneError(f"{name} is now the name of another repository")
        records = repositories.serve(repositories.save(found), github.installation_id)
        yield Workspace(services, github, records)


def stored(services: Services, job: Job) -> Records | None:
    repositories = services.store.repositories
    return (
        repositories.find_by_id(job.repo_id) if job.repo_id else repositories.find(job.repo or "")
    )


def searchers(services: Services, name: str | None) -> Iterator[Records]:
    """The served repositories that list this one under `also_search`; without a name, any."""
    for records in services.store.repositories.all():
        listed = also_searched(records) if records.served and not records.lost_at else []
        if listed and (name is None or name.lower() in listed):
            yield records


def also_searched(records: Records) -> list[str]:
    """In lower case. None while its config is broken."""
    try:
        return [name.lower() for name in stored_config(records.files.contents()).also_search]
    except BadInputError:
        return []


def follow_installations(services: Services, connector: Connector) -> None:
    """Make up for installation events that were missed."""
    if not services.settings.credentials.app_id:
        return
    repositories = services.store.repositories
    known = [each for each in repositories.all() if each.installation_id]
    kept: set[int] = set()
    for installation_id in connector.installations():
        try:
            installed = connector.installed_repositories(installation_id)
        except TriageError as error:
            # Rate-limited, say: no reason to drop its data or hold up the others.
            log.warning("cannot list installation %s: %s", installation_id, error)
            kept |= {each.id for each in known if each.installation_id == installation_id}
        else:
            for repository in installed:
                kept.add(repositories.serve(repositories.save(repository), installation_id).id)
    for records in known:
        if records.id not in kept:
            lose(services, records, "the App is not installed on it, or is suspended")


def lose(services: Services, records: Records, reason: str) -> None:
    if records.lost_at is None:
        message = "%s is out of reach, and will be forgotten if that lasts %d days: %s"
        log.warning(message, records.name, LOST_KEPT.days, reason)
    services.store.repositories.lose(records, services.clock.now())


def forget_lost(services: Services) -> None:
    for records in services.store.repositories.all():
        if records.lost_at and services.clock.now() - records.lost_at > LOST_KEPT:
            _forget(services, records)


def forget_removed(services: Services, connector: Connector, job: Job) -> None:
    """Events come late and out of order: what was removed may be installed again by now."""
    repositories = services.store.repositories
    named = filter(None, [stored(services, job)]) if job.repo else repositories.all()
    for records in named:
        # A repository that has moved to another installation is that one's now.
        ours = job.installation_id in (None, records.installation_id)
        if ours and not _is_still_served(services, connector, records):
            _forget(services, records)


def _is_still_served(services: Services, connector: Connector, records: Records) -> bool:
    # An App's token can read any public repository, so that would prove nothing.
    if services.settings.credentials.app_id and not connector.is_installed_on(records.name):
        return False
    try:
        with connect(services, connector, records.name, None) as github:
            return describe(github, records.name).github_id == records.repository.github_id
    except RepositoryGoneError:
        return False


def _forget(services: Services, records: Records) -> None:
    log.info("forgetting %s", records.name)
    services.store.repositories.forget(records)
    remove_forgotten_clones(services.settings, services.store)
    services.catalog.keep_only(services.store.repositories.all())
