"""Which issues a reply lists, and what it draws on: kept in its marker, and read back from it."""

import re
from collections.abc import Iterable, Sequence
from contextlib import suppress
from urllib.parse import parse_qsl

from bot.config import Config
from bot.errors import BadInputError
from bot.plan.markers import unmarked
from bot.plan.source import CRASH_IS_AT
from bot.values.entries import Entry
from bot.values.issues import REPOSITORY_NAME, Comment, IssueRef
from bot.values.matches import Match, Verdict

# A stored issue, or the name of a repository that lends its entries.
Source = IssueRef | str

_VERDICTS: dict[str, Verdict] = {"duplicate": "duplicate", "related": "related"}
_LINK = re.compile(rf"\]\(\S*?/({REPOSITORY_NAME})/issues/([1-9]\d{{0,8}})[)#]", re.ASCII)
_JUDGED = ("basis", "judge")
_RELATED_IN_0_1 = "Possibly related:"


def listed_in(reply: Comment, config: Config | None = None) -> dict[IssueRef, Verdict]:
    """Best first. A reply of release 0.1.0 is read by its links, with `config` for its headings."""
    detail, text = unmarked(reply)
    listed: dict[IssueRef, Verdict] = {}
    for key, value in parse_qsl(detail):
        if key in _VERDICTS and (ref := _issue(value)):
            listed.setdefault(ref, _VERDICTS[key])
    if listed:
        return listed
    headings = [_RELATED_IN_0_1, *(config.messages.related.format().splitlines() if config else ())]
    verdict: Verdict = "duplicate"
    for line in filter(None, text.splitlines()):
        if line in headings:
            verdict = "related"
        elif line.startswith("**[") and (link := _LINK.search(line)):
            listed.setdefault(IssueRef(link[1], int(link[2])), verdict)
    return listed


def drawn_on(
    reply: Comment, searched: Iterable[str], entries: Iterable[Entry] = ()
) -> list[Source]:
    """Of a reply of release 0.1.0: its links into `searched`, except to the issues of `entries`."""
    fields = parse_qsl(unmarked(reply)[0])
    if any(key in _VERDICTS for key, _ in fields):
        noted = [value for key, value in fields if key == "from"]
        lenders = [each for each in noted if re.fullmatch(REPOSITORY_NAME, each, re.ASCII)]
        return [*filter(None, map(_issue, noted)), *lenders]
    names = {name.lower() for name in searched}
    reviewed = {entry.issue for entry in entries}
    return [ref for ref in linked_from(reply) if ref.repo.lower() in names and ref not in reviewed]


def rests_on_judge(reply: Comment) -> bool:
    return _JUDGED in parse_qsl(unmarked(reply)[0])


def linked_from(reply: Comment) -> list[IssueRef]:
    """Outside of what it quotes, and of what a commit's message names."""
    lines = reply.body.splitlines()
    own = "\n".join(line for line in lines if not line.startswith((">", CRASH_IS_AT)))
    return list(dict.fromkeys(IssueRef(repo, int(number)) for repo, number in _LINK.findall(own)))


def issues_behind(match: Match) -> list[IssueRef]:
    """The stored issues that a match rests on, or quotes."""
    quote = match.resolution.workaround
    quoted = _issue(quote.url) if quote else None
    refs: list[IssueRef | None] = [None if match.entry else match.issue, *match.draws_on, quoted]
    return list(dict.fromkeys(filter(None, refs)))


def as_fields(shown: Sequence[Match], lenders: Sequence[str]) -> list[tuple[str, str]]:
    """What `listed_in` and `drawn_on` read back."""
    sources = [str(ref) for match in shown for ref in issues_behind(match)]
    listed = [(str(match.verdict), str(match.issue)) for match in shown]
    judged = [_JUDGED] if any(match.basis == "judge" for match in shown) else []
    return [*listed, *judged, *(("from", each) for each in dict.fromkeys([*sources, *lenders]))]


def _issue(text: str) -> IssueRef | None:
    with suppress(BadInputError):  # Whoever may edit the reply can garble its marker.
        return IssueRef.parse(text)
    return None
