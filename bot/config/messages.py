"""The sentences that a repository may reword. Each is Markdown, filled in with `str.format`."""

import re
from string import Formatter
from typing import Annotated

from pydantic import AfterValidator, Field

from bot.values.actions import MARKER_PREFIX
from bot.yamlfile import StrictModel

MAX_LENGTH = 2000


def _template(*placeholders: str, optional: bool = False) -> AfterValidator:
    def check(text: str) -> str:
        if not text.strip() and not optional:
            raise ValueError("cannot be empty: to say nothing, turn the feature off")
        if len(text) > MAX_LENGTH:
            raise ValueError(f"is longer than {MAX_LENGTH} characters")
        if re.search(r"duplicate\s+of", text, re.IGNORECASE):
            raise ValueError('GitHub acts on the words "duplicate of": write "same as" instead')
        if MARKER_PREFIX in text:
            raise ValueError(f"{MARKER_PREFIX!r} is how the bot marks its own comments")
        _check_placeholders(text, placeholders)
        return text.strip()

    return AfterValidator(check)


def _check_placeholders(text: str, allowed: tuple[str, ...]) -> None:
    braces = "write {{ and }} for plain braces"
    try:
        used = [(name, spec or cast) for _, name, spec, cast in Formatter().parse(text)]
    except ValueError:
        raise ValueError(f"has an unmatched brace: {braces}") from None
    for name, options in used:
        if name is not None and (name not in allowed or options):
            known = ", ".join(f"{{{each}}}" for each in allowed) or "none"
            raise ValueError(f"unknown placeholder {name!r:.40}: it takes {known}; {braces}")


class Messages(StrictModel):
    """What the bot says, in Markdown."""

    greeting: Annotated[str, _template(optional=True)] = Field(
        default="Thanks for the report.", description="Opens the reply. May be empty."
    )
    known: Annotated[str, _template()] = Field(
        default="This looks like a known problem.", description="Introduces the likely duplicates."
    )
    regression: Annotated[str, _template()] = Field(
        default="This looks like a problem that was fixed before.",
        description="Introduces them when the reporter's version should have the fix.",
    )
    requested: Annotated[str, _template()] = Field(
        default="This looks like something that was asked for before.",
        description="Introduces them when the issue is a feature request.",
    )
    related: Annotated[str, _template()] = Field(
        default="Possibly related:",
        description="Introduces the matches that are only related.",
    )
    changelog: Annotated[str, _template("version")] = Field(
        default="This may be answered by release {version}, whose changelog says:",
        description="Introduces a changelog's entries. Takes {version}.",
    )
    routing: Annotated[str, _template("component", "where")] = Field(
        default="The crash is in {component}, which is not part of this repository. "
        "To reach the people who can fix it, please report it {where}.",
        description="Sends a crash to its owner. Takes {component} and {where}.",
    )
    routing_known: Annotated[str, _template("component")] = Field(
        default="The crash is in {component}, which is not part of this repository.",
        description="Stands for `routing` when the crash is already reported. Takes {component}.",
    )
    secrets: Annotated[str, _template("kinds")] = Field(
        default="**What was shared here seems to include {kinds}.** Please rotate any real "
        "credential now. Editing it out is not enough, as others may have a copy already.",
        description="Warns of a leaked credential. Takes {kinds}.",
    )
    missing: Annotated[str, _template("missing")] = Field(
        default="To help track this crash down, could you add {missing}?",
        description="Asks for a version or a trace. Takes {missing}.",
    )
    footer: Annotated[str, _template(optional=True)] = Field(
        default="This reply is automatic, and can be wrong.",
        description="Ends the reply. May be empty.",
    )
    closed_as_duplicate: Annotated[str, _template("original")] = Field(
        default="This is tracked in {original}. Please follow that issue for news.",
        description="Posted by /duplicate. Takes {original}.",
    )
    lock_notice: Annotated[str, _template("days")] = Field(
        default="This thread has been closed and quiet for {days} days, so it is being locked. "
        "If you have a similar problem, please open a new issue and link to this one.",
        description="Posted before locking. Takes {days}.",
    )
    released: Annotated[str, _template("version")] = Field(
        default="The fix for this was released in {version}. If you still see the problem on that "
        "version or a later one, please open a new issue.",
        description="Announces a release. Takes {version}.",
    )
