"""The workflow step as a whole: read the event, open the cached index, work, and report."""

import logging
from collections.abc import Mapping

from bot.action.event import Event, read_event
from bot.action.report import write_report
from bot.action.run import Outcome, Run
from bot.errors import BadInputError, TriageError
from bot.pipeline.clock import Clock
from bot.pipeline.services import Services
from bot.settings import Settings
from bot.store import sqlite_file

log = logging.getLogger(__name__)


def run_step(environment: Mapping[str, str], issue: str = "", clock: Clock | None = None) -> int:
    """Returns the exit status. Nothing is raised, as the runner would obey what Python prints."""
    outcome, event = Outcome(), None
    try:
        event = read_event(environment, issue)
        if event.jobs:
            _work(_settings(environment), event, outcome, clock)
        else:
            outcome.note("this event calls for nothing")
    except TriageError as failure:
        outcome.failures.append(failure)
    except Exception as bug:
        log.exception("this is a bug in tftriage")
        outcome.failures.append(TriageError(f"unexpected {type(bug).__name__}: see the log"))
    try:
        write_report(environment, outcome, event.issue if event else None)
    except BadInputError as failure:
        outcome.failures.append(failure)
    for reason in dict.fromkeys(map(str, outcome.failures)):
        log.error("failed: %s", reason)
    if any(isinstance(each, BadInputError) for each in outcome.failures):
        return 2
    return 1 if outcome.failures else 0


def _settings(environment: Mapping[str, str]) -> Settings:
    if not environment.get("GITHUB_TOKEN", "").strip():
        raise BadInputError("GITHUB_TOKEN is not set: the Action's input `token` gives it")
    # The job may hold another App's credentials, for its other steps.
    return Settings({k: v for k, v in environment.items() if not k.startswith("GITHUB_APP_")})


def _work(settings: Settings, event: Event, outcome: Outcome, clock: Clock | None) -> None:
    index = sqlite_file.file_of(settings.database_url)
    if index and index.is_file() and (reason := sqlite_file.why_unusable(index)):
        outcome.note(f"the cached index is set aside, and a new one begun: {reason}")
        sqlite_file.set_aside(index)
    with Services.open(settings, clock=clock) as services:
        Run(services, event, outcome).finish()
    if index and event.is_upkeep:
        sqlite_file.pack(index)
        outcome.packed = True
        outcome.has_clone = any(settings.clones_folder.glob("*"))
