"""Look a report up in its repository's changelog."""

from weakref import finalize

from bot.history.changelog_answers import ChangelogIndex
from bot.pipeline.scope import Scope
from bot.pipeline.sync.changelogs import stored_entries
from bot.values.matches import ChangelogAnswer
from bot.values.reports import Report

_indexes: dict[int, ChangelogIndex] = {}  # By the id of a scope, for as long as that lives.


def changelog_answers(scope: Scope, report: Report) -> tuple[ChangelogAnswer, ...]:
    """Best first, and mostly none. It asks GitHub nothing, and reads the store once a scope."""
    if id(scope) not in _indexes:
        _indexes[id(scope)] = ChangelogIndex(stored_entries(scope.home), scope.component)
        finalize(scope, _indexes.pop, id(scope), None)
    return _indexes[id(scope)].answers(report)
