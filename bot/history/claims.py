"""What the comments of a thread claim about its issue. Whose word counts is decided later."""

import re
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Generic, TypeVar

from bot.config import Config
from bot.errors import BadInputError
from bot.extract.commands import Command, read_commands
from bot.history.duplicates import denies_duplicate, original_named, says_closing
from bot.history.fixes import Fix, denies_fix, fixes_announced, fixes_named, pull_named
from bot.history.hedges import is_doubted
from bot.history.prose import Block, Sentence, read_blocks
from bot.history.workarounds import shorten, withdraws_workaround, workaround_given
from bot.values.actions import MARKER_PREFIX
from bot.values.issues import Comment, IssueRef
from bot.values.versions import read_version

T = TypeVar("T")

MAX_TAUGHT = 1400  # Characters. `/workaround` is written to be passed on, so it gets more room.
# "Should be fixed in 1.2.0" is borne out when the issue is closed within this time.
CLOSING_FOLLOWS = timedelta(days=7)

# Only a repository's admins can let these write in it. Other bots guess, or repeat what users said.
_RELEASE_BOT = re.compile(r"(?:github-actions|[\w-]*release[\w-]*)\[bot\]", re.IGNORECASE)
# Spares most comments the parsing.
_MAY_CLAIM = re.compile(r"around|meantime|for now|dup|favo|fixed|resolved|released", re.IGNORECASE)
_REOPENS = re.compile(r"\bre-?open(?:ing|ed)\b|(?:'ll|\bwill|going to|let me) re-?open\b")


@dataclass(frozen=True, slots=True)
class Claim(Generic[T]):
    value: T | None  # None withdraws what was claimed before.
    comment: Comment
    commanded: bool = False


@dataclass(frozen=True, slots=True)
class Claims:
    """Each kind in the order that it was written."""

    originals: list[Claim[IssueRef]] = field(default_factory=list)
    fixes: list[Claim[Fix]] = field(default_factory=list)
    pulls: list[Claim[IssueRef]] = field(default_factory=list)
    workarounds: list[Claim[str]] = field(default_factory=list)


def read_claims(
    comments: Iterable[Comment],
    config: Config,
    closed_at: datetime | None = None,
    *,
    only_links: bool = False,
) -> Claims:
    """`config` is that of the comments' repository, and `closed_at` when their issue was closed."""
    claims = Claims()
    for comment in comments:
        if comment.body.startswith(MARKER_PREFIX) or not comment.author:
            continue
        if not comment.by_bot:
            blocks = read_blocks(comment.body)
            _add_links(claims, comment, _sentences(blocks))
            if not only_links:
                _add_advice(claims, comment, blocks, config, closed_at)
            for command in read_commands(comment):
                if config.commands.allows(command.name):
                    _add_command(claims, comment, command)
        elif _RELEASE_BOT.fullmatch(comment.author):
            _add_release_notice(claims, comment, config)
    return claims


def claimants(comments: Iterable[Comment]) -> Iterator[str]:
    """The author of each of these comments in which a person claims something."""
    for comment in comments:
        if comment.author and not comment.by_bot and _MAY_CLAIM.search(comment.body):
            claims = read_claims([comment], Config())
            if claims.originals or claims.fixes or claims.pulls or claims.workarounds:
                yield comment.author


def last_word(claims: Sequence[Claim[T]], counts: Callable[[Comment], bool]) -> Claim[T] | None:
    """The latest command that counts, or else the latest prose.

    Asking whether a comment `counts` may cost a request, so no more are asked about than needed.
    """
    ranked = sorted(claims, key=lambda claim: claim.commanded)
    while ranked and ranked[0].value is None and not ranked[0].commanded:
        del ranked[0]  # It has nothing to withdraw.
    return next((claim for claim in reversed(ranked) if counts(claim.comment)), None)


def _add_command(claims: Claims, comment: Comment, command: Command) -> None:
    """One with a wrong argument was refused when it was given, and teaches nothing."""
    match command.name:
        case "duplicate":
            with suppress(BadInputError):
                original = IssueRef.parse(command.argument, comment.issue.repo)
                if original != comment.issue:
                    claims.originals.append(Claim(original, comment, commanded=True))
        case "not-duplicate":
            claims.originals.append(Claim(None, comment, commanded=True))
        case "fixed-in":
            versions = [read_version(word) for word in command.argument.split()]
            if versions and all(versions):
                fix = Fix(tuple(version.text for version in versions if version))
                claims.fixes.append(Claim(fix, comment, commanded=True))
        case "workaround" if command.argument:
            text = shorten(command.argument, MAX_TAUGHT)
            claims.workarounds.append(Claim(text, comment, commanded=True))


def _add_links(claims: Claims, comment: Comment, sentences: Sequence[Sentence]) -> None:
    closing = says_closing(sentences)
    for sentence in sentences:
        reopens = _reopens(sentence)
        if original := original_named(sentence, sentences, comment.issue, closing=closing):
            claims.originals.append(Claim(original, comment))
        elif reopens or denies_duplicate(sentence):
            claims.originals.append(Claim(None, comment))
        if pull := pull_named(sentence, sentences, comment.issue.repo, closing=closing):
            claims.pulls.append(Claim(pull, comment))
        elif reopens:
            claims.pulls.append(Claim(None, comment))


def _add_advice(
    claims: Claims,
    comment: Comment,
    blocks: Sequence[Block],
    config: Config,
    closed_at: datetime | None,
) -> None:
    repo, sentences = comment.issue.repo, _sentences(blocks)
    closed_soon = closed_at is not None and closed_at - comment.created_at <= CLOSING_FOLLOWS
    closing = closed_soon or says_closing(sentences)
    fixes = fixes_named(sentences, repo, config.component_in(repo), closing=closing)
    if fix := max(fixes, key=_firmness, default=None):
        claims.fixes.append(Claim(fix, comment))
    elif any(_reopens(sentence) or denies_fix(sentence) for sentence in sentences):
        claims.fixes.append(Claim(None, comment))
    if workaround := workaround_given(blocks, beside_fix=bool(fix and fix.released)):
        claims.workarounds.append(Claim(workaround, comment))
    elif any(map(withdraws_workaround, sentences)):
        claims.workarounds.append(Claim(None, comment))


def _add_release_notice(claims: Claims, comment: Comment, config: Config) -> None:
    repo, sentences = comment.issue.repo, _sentences(read_blocks(comment.body))
    fixes = fixes_announced(sentences, repo, config.component_in(repo))
    claims.fixes.extend(Claim(fix, comment) for fix in fixes)


def _sentences(blocks: Sequence[Block]) -> list[Sentence]:
    return [sentence for block in blocks for sentence in block.sentences]


def _firmness(fix: Fix) -> tuple[bool, bool]:
    return fix.released, bool(fix.versions)


def _reopens(sentence: Sentence) -> bool:
    """Not "we will reopen this if it comes back"."""
    found = _REOPENS.search(sentence.words)
    return bool(found) and not sentence.is_question and not is_doubted(sentence.words, "")
