"""The comments that a replay would have posted, and how they fare under stricter cutoffs."""

from collections import Counter, deque
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from datetime import datetime
from typing import Literal

from bot.config import Config
from bot.extract.secrets import find_secrets, redact
from bot.files.history import Record
from bot.insights.scorecard import Outcome, judge
from bot.insights.timeline import Timeline
from bot.insights.trackers import Tracker
from bot.match.decide import decide, worth_resolving
from bot.match.evidence import Dossier
from bot.plan.comment import write_comment
from bot.plan.findings import Findings
from bot.plan.labels import among
from bot.values.issues import Issue, IssueRef
from bot.values.matches import Cutoffs, Match
from bot.values.reports import Report

# These bound the page, whatever the size of the history.
MOST_COMMENTS = 300
MOST_CHARACTERS = 600_000  # Of those comments together.
EXCERPT = 700  # Characters of an issue's text.

_STRICTER = (0.25, 0.5, 0.75, 0.9)  # Each this share of the way from the present cutoffs to 1.

# A comment lists a marked twin; or its issue is marked otherwise; or not at all; or it lists none.
Standing = Literal["right", "wrong", "unmarked", "no-match"]


@dataclass(frozen=True, slots=True)
class Excerpt:
    """Redacted."""

    ref: IssueRef
    title: str
    opened: datetime
    text: str


@dataclass(frozen=True, slots=True)
class Posted:
    issue: Excerpt
    comment: str
    cited: Sequence[tuple[Match, Excerpt | None]]  # An entry's issue may not be in the history.
    outcome: Outcome
    original: IssueRef | None  # As marked.

    @property
    def standing(self) -> Standing:
        return _standing(self.outcome)


@dataclass(frozen=True)
class Score:
    """Of the whole history, under one pair of cutoffs."""

    cutoffs: Cutoffs
    standings: Counter[Standing] = field(default_factory=Counter)  # Of every comment.
    called_duplicates: int = 0

    @property
    def comments(self) -> int:
        return self.standings.total()

    @property
    def checked(self) -> int:
        return self.standings["right"] + self.standings["wrong"]


@dataclass(frozen=True)
class Rehearsal:
    trackers: Sequence[Tracker]
    issues: int
    marked: int  # Issues with a marked twin before them.
    scores: Sequence[Score]  # Under the present cutoffs, then ever stricter ones.
    posted: Sequence[Posted]  # The newest first.


class Rehearser:
    """Give `answer` each report of `history` in turn, then take the `result`.

    `history` is oldest first, with its marks. Those only judge: no answer draws on a later one.
    """

    def __init__(
        self,
        history: Sequence[Record],
        trackers: Mapping[str, Tracker],
        config: Config,
        web_url: str,
    ) -> None:
        self._history, self._trackers = history, trackers
        self._config, self._web_url = config, web_url
        self._timeline = Timeline(trackers)
        self._issues = {record.issue.ref: record.issue for record in history}
        self._listed: dict[Cutoffs, dict[IssueRef, tuple[Match, ...]]] = {
            cutoffs: {} for cutoffs in stricter_than(config.cutoffs.values)
        }
        self._newest: deque[tuple[IssueRef, str]] = deque(maxlen=MOST_COMMENTS)

    def answer(self, issue: Issue, report: Report, dossier: Dossier) -> list[Match]:
        """The matches under the present cutoffs, with what had become of each by then."""
        ref, at, present = issue.ref, issue.created_at, self._config.cutoffs.values
        self._timeline.note(ref, report.facts)
        wanted = {each.match.issue for each in worth_resolving(dossier, present)}
        dossier = replace(dossier, chains=self._timeline.chains(wanted, at))
        findings = Findings(
            report.facts,
            secrets=find_secrets(issue.text),
            repo=ref.repo,
            web_url=self._web_url,
            changelog=self._timeline.changelog_answers(ref, report, at),
        )
        matches = decide(dossier, present)
        if among(self._config.opt_out_label, issue.labels):
            return matches
        if comment := write_comment(replace(findings, matches=tuple(matches)), self._config):
            self._newest.append((ref, comment))
        # A comment is slow to write, and of the others it only matters whether there is one.
        speaks_anyway = write_comment(findings, self._config) if wanted else comment
        for cutoffs, listed in self._listed.items():
            found = decide(dossier, cutoffs) if wanted else ()
            shown = replace(findings, matches=tuple(found)).shown(self._config)
            if speaks_anyway or (shown and self._config.reply.enabled):
                listed[ref] = shown
        return matches

    def result(self) -> Rehearsal:
        judged = {
            cutoffs: judge(self._history, (listed.get(ref, ()) for ref in self._issues))
            for cutoffs, listed in self._listed.items()
        }
        scores = [
            _score(cutoffs, [each for each in outcomes if each.issue in self._listed[cutoffs]])
            for cutoffs, outcomes in judged.items()
        ]
        outcomes = judged[self._config.cutoffs.values]
        marked = sum(each.has_twin for each in outcomes)
        posted = list(self._posted(outcomes))
        return Rehearsal(list(self._trackers.values()), len(outcomes), marked, scores, posted)

    def _posted(self, outcomes: Sequence[Outcome]) -> Iterator[Posted]:
        pairs = dict(zip(self._issues, zip(self._history, outcomes, strict=True), strict=True))
        room = MOST_CHARACTERS
        for ref, comment in reversed(self._newest):
            if (room := room - len(comment)) < 0:
                return
            record, outcome = pairs[ref]
            issues = ((match, self._issues.get(match.issue)) for match in outcome.matches)
            cited = [(match, _excerpt(issue) if issue else None) for match, issue in issues]
            yield Posted(_excerpt(record.issue), comment, cited, outcome, record.original)


def stricter_than(present: Cutoffs) -> list[Cutoffs]:
    """The present cutoffs come first."""

    def raised(cutoff: float, share: float) -> float:
        return max(cutoff, round(cutoff + (1 - cutoff) * share, 2))

    steps = (Cutoffs(raised(present.duplicate, s), raised(present.related, s)) for s in _STRICTER)
    return list(dict.fromkeys([present, *steps]))


def _score(cutoffs: Cutoffs, commented: Sequence[Outcome]) -> Score:
    called = sum(each.claimed for each in commented)
    return Score(cutoffs, Counter(map(_standing, commented)), called)


def _standing(outcome: Outcome) -> Standing:
    if not outcome.shown:
        return "no-match"
    if outcome.has_twin_in(outcome.shown):
        return "right"
    return "wrong" if outcome.is_marked else "unmarked"


def _excerpt(issue: Issue) -> Excerpt:
    text = redact(issue.body).strip()
    cut = text if len(text) <= EXCERPT else f"{text[:EXCERPT]}\N{HORIZONTAL ELLIPSIS}"
    return Excerpt(issue.ref, redact(issue.title), issue.created_at, cut)
