"""The operator's pages, behind the password: repositories, their boards and their decision logs."""

import hmac
import re
from dataclasses import replace
from hashlib import sha256

from flask import Blueprint, g, request
from werkzeug.datastructures import WWWAuthenticate
from werkzeug.exceptions import NotFound, Unauthorized

from bot.config import CONFIG_PATHS
from bot.errors import BadInputError
from bot.history.trends import Order
from bot.insights.board import build_board
from bot.pages.render import Listed, LogPage, Pages
from bot.pipeline.repository_files import stored_config
from bot.pipeline.services import Services
from bot.pipeline.work import DECISIONS_KEPT
from bot.store import Records
from bot.values.issues import IssueRef
from bot.web.backlogs import Backlogs
from bot.web.limits import RateLimit, Slots

DECISIONS_A_PAGE = 25
GUESSES_AT_ONCE, SECONDS_A_GUESS = 10, 60
BOARDS_AT_ONCE = 3

_BY_DEFAULTS = "Meanwhile this page is drawn with the default settings."


def live_routes(password: str, services: Services, pages: Pages) -> Blueprint:
    routes = Blueprint("live", __name__)
    guesses = RateLimit("wrong passwords", GUESSES_AT_ONCE, SECONDS_A_GUESS)
    boards = Slots(BOARDS_AT_ONCE)
    backlogs = Backlogs(services)
    routes.before_request(lambda: _sign_in(password, guesses))

    @routes.get("/")
    def repositories() -> str:
        return pages.repositories([_listed(each) for each in services.store.repositories.all()])

    @routes.get("/board/<owner>/<name>")
    def board(owner: str, name: str) -> str:
        records, notices = _readable(_find(services, owner, name))
        order: Order = "all" if request.args.get("sort") == "all" else "recent"
        with boards.taken():
            built = build_board(services, records, order=order)
        return pages.board(replace(built, problems=(*notices, *built.problems)), live=True)

    @routes.get("/backlog/<owner>/<name>")
    def backlog(owner: str, name: str) -> str:
        records, notices = _readable(_find(services, owner, name))
        build = backlogs.latest(records)
        done = build.result.done()
        shown = build.result.result() if done else build.earlier
        shown = shown and replace(shown, problems=(*notices, *shown.problems))
        progress = None if done else (build.done, build.total)
        return pages.backlog(records.repository, shown, live=True, progress=progress)

    @routes.get("/log/<owner>/<name>")
    def log(owner: str, name: str) -> tuple[str, int]:
        records = _find(services, owner, name)
        try:
            shown, status = _log_page(records, _page_asked(), _issue_asked(records.name)), 200
        except BadInputError as error:
            shown, status = _log_page(records, 1, None, f"{error}. The whole log is shown."), 400
        return pages.log(shown, DECISIONS_KEPT.days), status

    return routes


def _sign_in(password: str, guesses: RateLimit) -> None:
    """A try is spent before the comparison, so a client with none left learns nothing from it."""
    given = request.authorization
    if given and given.type == "basic":
        guesses.spend(request.remote_addr)
        if hmac.compare_digest(_digest(given.password or ""), _digest(password)):
            guesses.refund(request.remote_addr)
            g.signed_in = True
            return
    raise Unauthorized(
        "This page is for whoever runs the server. Reload it, and give any user name "
        "with the password that is set in TFTRIAGE_PASSWORD.",
        www_authenticate=WWWAuthenticate("basic", {"realm": "tftriage", "charset": "UTF-8"}),
    )


def _digest(password: str) -> bytes:
    """Of one length, so that the comparison's time does not tell the password's."""
    return sha256(password.encode(errors="surrogateescape")).digest()


def _find(services: Services, owner: str, name: str) -> Records:
    repo = f"{owner}/{name}"
    if repo.isprintable() and (records := services.store.repositories.find(repo)):
        return records
    raise NotFound("No repository of that name is stored. It may have been renamed or removed.")


def _listed(records: Records) -> Listed:
    latest = next(iter(records.decisions.latest(1)), None)
    return Listed(records.repository, records.served, records.profiles.count(), latest)


def _config_problems(records: Records) -> tuple[str, ...]:
    try:
        stored_config(records.files.contents())
    except BadInputError as error:
        return (f"The bot does nothing here until its config is mended: {error}",)
    return ()


def _readable(records: Records) -> tuple[Records, tuple[str, ...]]:
    """Without a broken config, and with the notices that say so."""
    if broken := _config_problems(records):
        return replace(records, files=records.files.without(CONFIG_PATHS)), (*broken, _BY_DEFAULTS)
    return records, ()


def _log_page(records: Records, page: int, number: int | None, *problems: str) -> LogPage:
    found = records.decisions.latest(
        DECISIONS_A_PAGE + 1, offset=(page - 1) * DECISIONS_A_PAGE, number=number
    )
    return LogPage(
        records.repository,
        records.served,
        found[:DECISIONS_A_PAGE],
        page,
        has_older=len(found) > DECISIONS_A_PAGE,
        number=number,
        asked=request.args.get("issue", ""),
        problems=(*problems, *_config_problems(records)),
    )


def _page_asked() -> int:
    text = request.args.get("page", "1")
    if not re.fullmatch(r"[1-9][0-9]{0,6}", text):
        raise BadInputError("The page must be a number from 1 up")
    return int(text)


def _issue_asked(repo: str) -> int | None:
    text = request.args.get("issue", "").strip()
    if not text:
        return None
    try:
        ref = IssueRef.parse(f"#{text}" if text.isdecimal() else text, here=repo)
    except BadInputError:
        raise BadInputError(f"{text[:80]!r} is not an issue's number or address") from None
    if not ref.is_in(repo):
        raise BadInputError(f"{ref} is not an issue of {repo}")
    return ref.number
