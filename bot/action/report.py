"""The step's summary, which shows users' text inertly, and its outputs, which hold none."""

import json
from collections.abc import Iterator, Mapping
from pathlib import Path

from bot.action.run import Outcome
from bot.errors import BadInputError
from bot.extract.secrets import redact
from bot.history.bad_releases import BadRelease
from bot.plan import inert
from bot.values.decisions import Decision
from bot.values.matches import Match

MOST_ISSUES_SHOWN = 50
MOST_BYTES = 900_000  # GitHub drops a summary of over 1 MiB.
MOST_LINES_SHOWN = 20
_OUTPUT_KEYS = ("issue", "entry", "score", "verdict", "advice", "fixed_in")


def write_report(environment: Mapping[str, str], outcome: Outcome, issue: int | None) -> None:
    # One line each, so that no value can end early and start another.
    lines = [f"{name}={' '.join(text.split())}" for name, text in outputs(outcome, issue).items()]
    _append(environment, "GITHUB_OUTPUT", "\n".join(lines))
    _append(environment, "GITHUB_STEP_SUMMARY", summary(outcome))


def outputs(outcome: Outcome, issue: int | None) -> dict[str, str]:
    finished = (each for each in outcome.decisions if not each.failure)
    decision = next((each for each in finished if each.issue.number == issue), None)
    matches = [match.as_json() for match in _shown(decision)] if decision else []
    best = matches[0] if matches else {}
    return {
        "issue": str(issue or ""),
        "verdict": best.get("verdict", ""),
        "match": best.get("issue", ""),
        "advice": best.get("advice", ""),
        "matches": json.dumps([{key: each[key] for key in _OUTPUT_KEYS} for each in matches]),
        "save-index": json.dumps(outcome.packed),
        "save-source": json.dumps(outcome.packed and outcome.has_clone),
    }


def summary(outcome: Outcome) -> str:
    blocks = ["## tftriage"]
    blocks += _bullets("**Failed:**", list(map(str, outcome.failures)))
    blocks += _bullets("Note:", outcome.notes)
    blocks += map(_bad_release, outcome.bad_releases[:MOST_LINES_SHOWN])
    blocks += filter(None, [outcome.tally])
    room = MOST_BYTES - len(outcome.tally.encode())
    for shown, decision in enumerate(outcome.decisions):
        section = "\n\n".join(_section(decision))
        room -= len(section.encode(errors="replace"))
        if room < 0 or shown == MOST_ISSUES_SHOWN:
            blocks.append(f"The log has {len(outcome.decisions) - shown} more.")
            break
        blocks.append(section)
    if outcome.indexed is not None:
        looked_at = len({each.issue for each in outcome.decisions})
        blocks.append(f"Issues looked at: {looked_at}; stored: {outcome.indexed:,}.")
    return "\n\n".join(blocks)


def _bad_release(bad: BadRelease) -> str:
    fault = bad.bug.fault
    what = (fault and " in ".join(filter(None, [fault.message, fault.culprit]))) or bad.bug.title
    reports = ", ".join(f"#{number}" for number in bad.bug.numbers[:MOST_ISSUES_SHOWN])
    return (
        f"### {inert.line(bad.version, 40)} may be a bad release\n\n{bad.people} people report a "
        f"fault on it that was not seen before: {inert.code(what, 300)}. Reports: {reports}."
    )


def _section(decision: Decision) -> Iterator[str]:
    yield f"### Issue {decision.issue.number}: {inert.code(redact(decision.title))}"
    for match in _shown(decision):
        reasons = "; ".join(inert.code(str(reason)) for reason in match.reasons)
        yield f"- **{match.verdict}** {inert.code(f'{match.issue} {match.title}')}: {reasons}"
    yield from _bullets("Would do:" if decision.dry_run else "Done:", list(decision.actions))
    yield from _bullets("Not done:", list(decision.undone))
    yield from _bullets("Note:", list(decision.notes))
    # The bot's own Markdown, in which users' text is inert already. Anyone may have edited one
    # that stood there before, so that is not shown.
    if (reply := decision.reply) and reply.state != "standing":
        yield "The comment:" if reply.state == "written" else "The comment that it would write:"
        yield "\n".join(f"> {line}".rstrip() for line in reply.text.splitlines())


def _bullets(label: str, texts: list[str]) -> list[str]:
    distinct = list(dict.fromkeys(texts))[:MOST_LINES_SHOWN]
    return [f"- {label} {inert.code(redact(text), 400)}" for text in distinct]


def _shown(decision: Decision) -> list[Match]:
    return [match for match in decision.matches if match.verdict]


def _append(environment: Mapping[str, str], variable: str, text: str) -> None:
    if path := environment.get(variable):
        try:
            with Path(path).open("a", encoding="utf-8") as file:
                file.write(f"{text}\n")
        except OSError as error:
            raise BadInputError(f"cannot write {variable}, {path}: {error.strerror}") from error
