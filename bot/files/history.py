"""A tracker's history as a file: JSON Lines, or the array that `gh issue list --json` prints."""

import json
import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from pydantic import ValidationError

from bot.errors import BadInputError
from bot.files.exported import ExportedIssue
from bot.files.reports import read_at_most
from bot.files.unpacking import decode
from bot.values.issues import Comment, Issue, IssueRef, repository_name

MAX_BYTES = 500_000_000  # The whole history is held in memory, before and after unpacking.
# A history packs to a fifth or a tenth, and a bomb to a thousandth. A small file is let off.
MAX_EXPANSION, ALWAYS_UNPACKED = 50, 25_000_000
MAX_RECORD = 10_000_000  # Characters. Parsed, JSON can take 25 times its size.

_SPACE = re.compile(r"[\s\ufeff]*")  # Files joined with `cat` have a BOM in the middle.


@dataclass(frozen=True, slots=True)
class Record:
    """An issue of the file. People's marks say which are duplicates: a shared group, or a link."""

    issue: Issue
    comments: tuple[Comment, ...] = ()
    group: str | None = None
    original: IssueRef | None = None
    maintainers: Mapping[str, bool] = field(default_factory=dict)  # By `author_association`.
    set_apart: bool = False  # By /not-duplicate. insights/marks.py reads the marks in comments.


def read_history(path: Path | str, repo: str | None = None) -> list[Record]:
    """Every record, in the file's order, or BadInputError naming the first wrong line.

    `repo` is the repository of records that name none. Of an issue listed twice, the later counts.
    """
    repo = repo and repository_name(repo)
    records: dict[IssueRef, Record] = {}
    text = _text(Path(path))
    if _skip(text, 0) == len(text):
        raise BadInputError(f"{path} is empty: the export may have failed")
    try:
        for offset, value in _values(text):
            record = _record(value, repo, text, offset)
            records[record.issue.ref] = record
    except json.JSONDecodeError as error:
        raise BadInputError(f"{path}, line {error.lineno}: {error.msg}") from error
    return list(records.values())


def _text(path: Path) -> str:
    try:
        data = read_at_most(path, MAX_BYTES)
    except OSError as error:
        raise BadInputError(f"{path} cannot be read: {error.strerror}") from error
    limit = min(MAX_BYTES, max(ALWAYS_UNPACKED, MAX_EXPANSION * len(data)))
    return decode(data, str(path), limit=limit)


def _values(text: str) -> Iterator[tuple[int, Any]]:
    """Each JSON value with where it starts. An array stands for its items."""
    position = _skip(text, 0)
    while position < len(text):
        if text[position] == "[":
            position = _skip(text, position + 1)
            while not text.startswith("]", position):
                value, end = _value(text, position)
                yield position, value
                position = _skip(text, end)
                if text.startswith(",", position):
                    position = _skip(text, position + 1)
            end = position + 1
        else:
            value, end = _value(text, position)
            yield position, value
        position = _skip(text, end)


def _value(text: str, position: int) -> tuple[Any, int]:
    """The parser has no limit of its own, so it is shown a window that grows up to ours."""
    for window in (MAX_RECORD // 1000, MAX_RECORD // 30, MAX_RECORD):
        try:
            value, length = json.JSONDecoder().raw_decode(text[position : position + window])
            return value, position + length
        except json.JSONDecodeError as error:
            cause = error.msg.removesuffix(" at")
        except (ValueError, RecursionError):
            cause = "too deep or too long"
    problem = f"this record is cut short, or is not JSON ({cause})"
    if len(text) - position > MAX_RECORD:
        problem += f", or is over the limit of {MAX_RECORD:,} characters"
    # The record's own line is named: a torn one is only noticed on the line after it.
    raise json.JSONDecodeError(problem, text, position)


def _skip(text: str, position: int) -> int:
    space = _SPACE.match(text, position)
    return space.end() if space else position


def _record(value: Any, repo: str | None, text: str, offset: int) -> Record:
    try:
        if not isinstance(value, dict):
            raise BadInputError("expected an issue: an object with number, created_at and title")
        exported = ExportedIssue.model_validate(value)
        issue = exported.as_issue(repo)
        comments = exported.comments_on(issue.ref)
        original = exported.original_of(issue.ref)
        return Record(issue, comments, exported.group, original, exported.maintainers())
    except ValidationError as error:
        first = error.errors()[0]
        key = ".".join(map(str, first["loc"]))
        problem = f"`{key}`: {'is missing' if first['type'] == 'missing' else first['msg']}"
    except BadInputError as error:
        problem = str(error)
    raise json.JSONDecodeError(problem, text, offset)
