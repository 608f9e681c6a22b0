"""Who may triage in a repository: GitHub is asked seldom, and its answers are remembered."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import TypeVar

from bot.errors import GoneError, RefusedError
from bot.github import GitHub
from bot.history.claims import claimants
from bot.pipeline.clock import Clock
from bot.store import Records
from bot.store.memos import Memo
from bot.values.issues import Comment

T = TypeVar("T")

RIGHTS_HOLD = timedelta(days=1)
MOST_PREPARED = 30  # People, in one sync. Those who claim most often are the maintainers.

_RIGHTS_MEMO = Memo("may-triage", bool)
_IMPORTED_MEMO = Memo("imported-maintainer", bool)
_TOLD_MEMO = Memo("maintainers-imported", bool)
_REFUSED_MEMO = Memo("rights-refused", bool)
_CLAIMANTS_MEMO = Memo("claimants", dict[str, int])


@dataclass(frozen=True)
class Rights:
    """GitHub's answers depend on whose credentials asked, so they are kept with `asker`."""

    records: Records
    asker: Records
    clock: Clock

    def known(self, login: str, *, since: datetime | None = None) -> bool | None:
        """What GitHub answered at or after `since`. None when it was not asked."""
        for keeper in {each.id: each for each in (self.records, self.asker)}.values():
            answer = keeper.memos.get(_RIGHTS_MEMO, self._key(login), since=since)
            if answer is not None:
                return answer
        return None

    def presumed(self, login: str) -> bool:
        """Whether an imported file calls them a maintainer, and GitHub has not said otherwise."""
        imported = self.records.memos.get(_IMPORTED_MEMO, login.lower())
        return bool(imported) and self.known(login) is not False

    def were_imported(self) -> bool:
        """Whether a file told who is a maintainer, even if nobody in it was."""
        return bool(self.records.memos.get(_TOLD_MEMO))

    def note_imported(self, maintainers: Mapping[str, bool]) -> None:
        memos = self.records.memos
        noted = memos.all(_IMPORTED_MEMO)
        if maintainers and not self.were_imported():
            memos.put(_TOLD_MEMO, value=True, at=self.clock.now())
        for login, is_one in maintainers.items():
            if is_one != noted.get(login.lower(), False):
                memos.put(_IMPORTED_MEMO, login.lower(), value=is_one, at=self.clock.now())

    def ask(self, github: GitHub, login: str) -> bool | None:
        """None when GitHub will not say."""
        try:
            may_triage = github.can_triage(self.records.name, login)
        except (RefusedError, GoneError):
            self._remember(_REFUSED_MEMO, "", True)  # It would be refused for anyone.
            return None
        self._remember(_RIGHTS_MEMO, login, may_triage)
        return may_triage

    def was_refused(self) -> bool:
        since = self.clock.now() - RIGHTS_HOLD
        return bool(self.asker.memos.get(_REFUSED_MEMO, self._key(""), since=since))

    def note_claimants(self, comments: Sequence[Comment]) -> None:
        if counts := Counter(claimants(comments)):
            self._remember(_CLAIMANTS_MEMO, "", dict(counts + self._claimants()))

    def prepare(self, github: GitHub) -> Iterator[None]:
        """Ask about those noted most often, as a reply can ask about few. Pauses before each."""
        for login, _ in self._claimants().most_common(MOST_PREPARED):
            if self.known(login) is None and not self.was_refused():
                yield
                self.ask(github, login)
        self.asker.memos.drop(_CLAIMANTS_MEMO, self._key(""))

    def _claimants(self) -> Counter[str]:
        return Counter(self.asker.memos.get(_CLAIMANTS_MEMO, self._key("")))

    def _key(self, login: str) -> str:
        return f"{self.records.id}/{login}".lower()

    def _remember(self, kind: Memo[T], login: str, value: T) -> None:
        self.asker.memos.put(kind, self._key(login), value=value, at=self.clock.now())
