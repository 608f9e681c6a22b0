"""What people do on a tracker, at random, and what the bot must have done about it in the end."""

import random
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass, field
from typing import Any

from tests.crashes import crash

# Few enough that no issue meets its own cap on writes, which would hold it for an hour.
MOST_TWINS = 3
RECENT_BUGS = 30  # People act on these.


@dataclass
class _Bug:
    first: Any
    function: str
    twins: list[Any] = field(default_factory=list)  # Those that still show its crash.
    workaround: str = ""
    reports: int = 0


class Traffic:
    def __init__(self, github: Any, repositories: int, seed: int) -> None:
        self.sent = self.checked = 0
        self.kinds: Counter[str] = Counter()
        self._github, self._random = github, random.Random(seed)
        names = [f"owner{n}/terraform-provider-demo" for n in range(repositories)]
        self._repos = [github.create_repository(name) for name in names]
        for repo in self._repos:
            repo.create_label("wanted")
        self._bugs: list[_Bug] = []
        self._expected: list[tuple[str, Callable[[], object]]] = []
        self._last: Any = None

    def step(self) -> None:
        """One act, whose webhooks are sent until they are accepted."""
        acts: dict[Callable[[_Bug], None], int] = {
            self._new_bug: 8,
            self._twin: 18,
            self._chat: 24,
            self._edits: 10,
            self._label_by_hand: 8,
            self._redelivery: 8,
            self._label_command: 8,
            self._strangers_command: 4,
            self._workaround: 4,
            self._duplicate_command: 3,
            self._rewrite: 3,
            self._deletion: 2,
        }
        if not self._bugs:
            self._open_first()
        [act] = self._random.choices(list(acts), list(acts.values()))
        sent = self.sent
        act(self._random.choice(self._bugs[-RECENT_BUGS:]))
        self.kinds.update([act.__name__.strip("_").replace("_", " ")] * (self.sent - sent))

    def unmet(self) -> list[str]:
        expected = list(self._expected)
        for bug in self._bugs:
            expected.append(
                (f"{bug.first.ref} is labelled", lambda b=bug: "crash" in b.first.labels)
            )
            expected += [
                (f"{twin.ref} is told of its bug", lambda b=bug, t=twin: _is_told(t, b))
                for twin in bug.twins
            ]
        self.checked = len(expected)
        return [f"not so: {what}" for what, holds in expected if not holds()]

    def _new_bug(self, _: _Bug) -> None:
        self._open_first()

    def _open_first(self) -> None:
        repo, function = self._random.choice(self._repos), self._word().title()
        self._bugs.append(
            _Bug(self._send(repo.open_issue, self._word(), crash(function)), function)
        )

    def _twin(self, bug: _Bug) -> None:
        if bug.reports < MOST_TWINS:
            bug.reports += 1
            open_issue = bug.first.repo.open_issue
            bug.twins.append(self._send(open_issue, self._word(), crash(bug.function)))

    def _chat(self, bug: _Bug) -> None:
        self._send(self._any_report(bug).comment, "Me too.", author="passer-by")

    def _edits(self, bug: _Bug) -> None:
        issue = self._any_report(bug)
        for _ in range(5):
            self._send(issue.edit, body=f"{self._word()}\n\n{crash(bug.function)}")

    def _label_by_hand(self, bug: _Bug) -> None:
        issue = self._any_report(bug)
        self._send(issue.unlabel if "seen" in issue.labels else issue.label, "seen")

    def _redelivery(self, _: _Bug) -> None:
        self._deliver(self._last)

    def _label_command(self, bug: _Bug) -> None:
        comment = self._send(bug.first.comment, "/label wanted", author="maintainer")
        self._expect(
            f"{comment.url} is obeyed",
            lambda: "wanted" in bug.first.labels and comment.bot_reactions == {"+1"},
        )

    def _strangers_command(self, bug: _Bug) -> None:
        comment = self._send(self._any_report(bug).comment, "/triage", author="passer-by")
        self._expect(f"{comment.url} is ignored", lambda: not comment.bot_reactions)

    def _workaround(self, bug: _Bug) -> None:
        if not bug.workaround:
            bug.workaround = f"Set {self._word()}."
            self._send(bug.first.comment, f"/workaround {bug.workaround}", author="maintainer")

    def _duplicate_command(self, bug: _Bug) -> None:
        if bug.twins:
            twin = bug.twins.pop()
            self._send(twin.comment, f"/duplicate #{bug.first.number}", author="maintainer")
            self._expect(
                f"{twin.ref} is closed, with one answer",
                lambda: twin.state == "closed" and len(_said(twin, "answer")) == 1,
            )

    def _rewrite(self, bug: _Bug) -> None:
        if bug.twins:
            twin = bug.twins.pop()
            self._send(twin.edit, body="Never mind.")
            self._expect(
                f"{twin.ref} loses its reply",
                lambda: (
                    "possible-duplicate" not in twin.labels
                    and "duplicate=" not in "".join(_said(twin, "reply"))
                ),
            )

    def _deletion(self, bug: _Bug) -> None:
        if bug.twins:
            self._send(bug.twins.pop(0).delete)

    def _send(self, act: Callable[..., Any], *args: object, **options: object) -> Any:
        with self._github.changing():  # Its webhook goes out as this ends.
            result = act(*args, **options)
            self._last = self._github.webhooks.last()
        self.sent += 1
        while self._last.status != 202:
            self._github.webhooks.deliver(self._last)
        return result

    def _deliver(self, delivery: Any) -> None:
        self._github.webhooks.deliver(delivery)
        self.sent += 1

    def _expect(self, what: str, holds: Callable[[], object]) -> None:
        self._expected.append((what, holds))

    def _any_report(self, bug: _Bug) -> Any:
        return self._random.choice([bug.first, *bug.twins])

    def _word(self) -> str:
        choice = self._random.choice
        return "".join(choice("bdfgklmnprstvz") + choice("aeiou") for _ in range(5))


def _said(issue: Any, kind: str) -> list[str]:
    return [c.body for c in issue.bot_comments if c.body.startswith(f"<!-- tftriage:{kind} ")]


def _is_told(twin: Any, bug: _Bug) -> bool:
    replies = _said(twin, "reply")
    return (
        len(replies) == 1
        and f"/issues/{bug.first.number})" in replies[0]
        and bug.workaround in replies[0]
        and "possible-duplicate" in twin.labels
    )
