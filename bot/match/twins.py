"""What a bug's later reports say against pointing a new one at its first."""

from collections.abc import Sequence

from bot.values.matches import Match


def with_later_fix(matches: Sequence[Match], twins: Sequence[Match]) -> list[Match]:
    """Where the first report's ending did not hold, the twin that was fixed since stands for it.

    `twins` are oldest first. So a bug that came back, and was fixed again, is no regression.
    """
    overtaken = {each.issue for each in matches if _is_overtaken(each)}
    fixed = [twin for twin in twins if twin.advice == "upgrade" or twin.resolution.unreleased]
    if not overtaken or not fixed or fixed[-1].issue in overtaken:
        return list(matches)
    return _led_by(fixed[-1], [each for each in matches if each.issue not in overtaken])


def with_open_twin(matches: Sequence[Match], twins: Sequence[Match]) -> list[Match]:
    """Where the first report was given up, the oldest twin that is still open comes before it."""
    still_open = next((twin for twin in twins if twin.resolution.state == "open"), None)
    if still_open and any(each.verdict == "duplicate" and _is_given_up(each) for each in matches):
        return _led_by(still_open, matches)
    return list(matches)


def _is_overtaken(match: Match) -> bool:
    return match.verdict == "duplicate" and (match.advice == "regression" or _is_given_up(match))


def _is_given_up(match: Match) -> bool:
    return match.resolution.state == "not_planned" and not (match.entry or match.fixed_in)


def _led_by(twin: Match, matches: Sequence[Match]) -> list[Match]:
    """Where the twin is shown already, that match stays: it may have an entry."""
    shown = (each for each in matches if each.issue == twin.issue and each.verdict == "duplicate")
    return [next(shown, twin), *(each for each in matches if each.issue != twin.issue)]
