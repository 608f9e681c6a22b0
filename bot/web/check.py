"""The public page that checks a log. It is given the bundled entries, and never the store."""

import logging
import traceback
from collections.abc import Sequence
from io import BytesIO
from threading import Lock

from flask import Blueprint, g, request
from werkzeug.exceptions import (
    BadRequest,
    HTTPException,
    InternalServerError,
    RequestEntityTooLarge,
)
from werkzeug.formparser import FormDataParser

from bot.config import Config
from bot.errors import BadInputError, TooLargeError
from bot.files.unpacking import decode
from bot.github.log_urls import Site
from bot.pages.render import Checked, Pages
from bot.pipeline.triage.preview import among_entries, preview
from bot.values.entries import Entry
from bot.web.limits import RateLimit, Slots

log = logging.getLogger(__name__)

MAX_BYTES = 2_000_000
_FORM_BYTES = 10_000  # For the form's own boundaries and headers.
CHECKS_AT_ONCE, SECONDS_A_CHECK = 10, 6  # For one address: a burst, and then this pace.
THREADS_HELD = 4  # Of the server's 16, by uploads that are arriving or waiting their turn.
THREADS_REFUSING = 2  # By uploads that are read only to hand the paste back.

_TOO_LARGE = (
    f"That is more than {MAX_BYTES / 1e6:g} MB, packed or unpacked. Send the version and the part "
    "around the panic or error, or run tftriage check on your own machine."
)
# Nothing was posted, and no maintainer reads along.
_CONFIG = Config.model_validate(
    {
        "commands": {"enabled": False},
        "messages": {
            "greeting": "",
            "secrets": "**This seems to include {kinds}.** This page keeps nothing. Take that out "
            "before you post the text, and rotate it if you already have.",
            "missing": "To tell more, this page needs {missing}.",
            "footer": "This answer is automatic, and can be wrong.",
        },
    }
)
_GITHUB = Site.of("https://api.github.com")


def check_routes(entries: Sequence[Entry], pages: Pages) -> Blueprint:
    routes = Blueprint("check", __name__)
    rate = RateLimit("checks", CHECKS_AT_ONCE, SECONDS_A_CHECK)
    threads, refusals = Slots(THREADS_HELD), Slots(THREADS_REFUSING)
    turn = Lock()  # Python runs one thread at a time: more at once would only slow the webhook.

    @routes.get("/check")
    def form() -> tuple[str, dict[str, str]]:
        # With `no-store`, going back would not bring back what was pasted.
        return pages.check(MAX_BYTES), {"Cache-Control": "no-cache"}

    @routes.post("/check")
    def answer() -> str:
        rate.spend(request.remote_addr)
        with threads.taken():
            g.pasted, file, is_whole = _submitted()
            if not is_whole:
                raise RequestEntityTooLarge
            with turn:
                return pages.check(MAX_BYTES, result=_checked(_text(g.pasted, file), entries))

    @routes.errorhandler(HTTPException)
    def refused(error: HTTPException) -> tuple[str, int, list[tuple[str, str]]]:
        problem = _TOO_LARGE if error.code == 413 else error.description or error.name
        if "pasted" not in g:  # It was turned away unread.
            try:
                with refusals.taken():
                    g.pasted = _submitted()[0]
            except HTTPException:
                problem += " Go back a page for what you pasted."
        page = pages.check(MAX_BYTES, problem=problem, pasted=g.get("pasted", ""))
        return page, error.code or 500, error.get_headers()

    return routes


def _submitted() -> tuple[str, bytes, bool]:
    """The paste, the file, and whether that is all. Flask's parser would put a file on the disk."""
    room = MAX_BYTES + _FORM_BYTES
    body = request.stream.read(room + 1)
    is_whole = len(body) <= room
    if not is_whole and (boundary := request.mimetype_params.get("boundary")):
        body += f"\r\n--{boundary}--\r\n".encode()  # The paste comes first, and is still of use.
    parser = FormDataParser(lambda *_, **__: BytesIO(), max_form_parts=10)
    _, fields, files = parser.parse(
        BytesIO(body), request.mimetype, len(body), request.mimetype_params
    )
    return fields.get("text", ""), files["file"].read() if "file" in files else b"", is_whole


def _text(pasted: str, file: bytes) -> str:
    try:
        attached = decode(file, "The file", limit=MAX_BYTES - len(pasted.encode()))
    except TooLargeError:
        raise RequestEntityTooLarge from None
    except BadInputError as error:
        raise BadRequest(f"{error}.") from None
    if text := "\n\n".join(part for part in (pasted, attached) if part.strip()):
        return text
    raise BadRequest("There is nothing to check. Paste a report or a log, or choose a file.")


def _checked(text: str, entries: Sequence[Entry]) -> Checked:
    try:
        found = preview(text, among_entries(entries), _CONFIG)
    except Exception as error:
        # Its message may quote the text, so only where it happened is logged.
        where = "".join(traceback.format_tb(error.__traceback__))
        log.error("checking a log failed with %s:\n%s", type(error).__name__, where)
        raise InternalServerError("That could not be read, through a fault in tftriage.") from None
    shows_fault = found.facts.panics or found.facts.errors
    return Checked(found, any(_GITHUB.links([text])) or ("://" in text and not shows_fault))
