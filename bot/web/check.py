"""The public page that checks a log. It is given the bundled entries, and never the store."""

import logging
import traceback
from collections.abc import Sequence
from io import BytesIO
from threading import Lock

from flask import Blueprint, request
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
from bot.pages.render import Pages
from bot.pipeline.triage.preview import Preview, among_entries, preview
from bot.values.entries import Entry
from bot.web.limits import RateLimit, Slots

log = logging.getLogger(__name__)

MAX_BYTES = 2_000_000
_FORM_BYTES = 10_000  # For the form's own boundaries and headers.
CHECKS_AT_ONCE, SECONDS_A_CHECK = 10, 6  # For one address: a burst, and then this pace.
THREADS_HELD = 4  # Of the server's 16, by uploads that are arriving or waiting their turn.

_TOO_LARGE = (
    f"That is more than {MAX_BYTES / 1e6:g} MB, packed or unpacked. Send the version and the part "
    "around the panic or error, or run tftriage check on your own machine."
)


def check_routes(entries: Sequence[Entry], pages: Pages) -> Blueprint:
    routes = Blueprint("check", __name__)
    rate = RateLimit("checks", CHECKS_AT_ONCE, SECONDS_A_CHECK)
    threads = Slots(THREADS_HELD)
    turn = Lock()  # Python runs one thread at a time: more at once would only slow the webhook.

    @routes.get("/check")
    def form() -> tuple[str, dict[str, str]]:
        # With `no-store`, going back would not bring back what was pasted.
        return pages.check(MAX_BYTES), {"Cache-Control": "no-cache"}

    @routes.post("/check")
    def answer() -> str:
        rate.spend(request.remote_addr)
        with threads.taken():
            pasted, file = _submitted()
            with turn:
                return pages.check(MAX_BYTES, result=_checked(_text(pasted, file), entries))

    @routes.errorhandler(HTTPException)
    def refused(error: HTTPException) -> tuple[str, int, list[tuple[str, str]]]:
        problem = _TOO_LARGE if error.code == 413 else error.description or error.name
        return pages.check(MAX_BYTES, problem=problem), error.code or 500, error.get_headers()

    return routes


def _submitted() -> tuple[str, bytes]:
    """Flask's own parser would put a large file on the disk."""
    request.max_content_length = MAX_BYTES + _FORM_BYTES
    parser = FormDataParser(lambda *_, **__: BytesIO(), max_form_parts=10)
    _, fields, files = parser.parse(
        request.stream, request.mimetype, request.content_length, request.mimetype_params
    )
    return fields.get("text", ""), files["file"].read() if "file" in files else b""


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


def _checked(text: str, entries: Sequence[Entry]) -> Preview:
    try:
        return preview(text, among_entries(entries), Config())
    except Exception as error:
        # Its message may quote the text, so only where it happened is logged.
        where = "".join(traceback.format_tb(error.__traceback__))
        log.error("checking a log failed with %s:\n%s", type(error).__name__, where)
        raise InternalServerError("That could not be read, through a fault in tftriage.") from None
