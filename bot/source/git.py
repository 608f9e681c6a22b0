"""Runs git within limits, and so that nothing in a clone's config can start a program."""

import os
import signal
import subprocess
import tempfile
import time
from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field
from pathlib import Path

from bot.errors import BadInputError
from bot.printable import one_line

_POLL_SECONDS = 0.2
_CONFIG = {"core.fsmonitor": "false", "core.hooksPath": os.devnull, "credential.helper": ""}
_INHERITED = ("GIT_SSL_", "GIT_EXEC_PATH")  # Others, such as GIT_DIR, name another repository.


class SourceError(BadInputError):
    """The clone cannot answer: it is unfit, git failed, or a limit was reached."""


@dataclass(frozen=True)
class Git:
    folder: Path  # The git directory.
    deadline: float = float("inf")  # On the monotonic clock.
    config: Mapping[str, str] = field(default_factory=dict, repr=False)  # It may hold a token.
    protocols: str = ""  # With none, not even a partial clone reaches for its remote.
    watch: Callable[[], None] = lambda: None  # Asked while git runs, which it stops by raising.

    def text(self, *arguments: str, lines: Iterable[str] = ()) -> str:
        return os.fsdecode(self.run(*arguments, lines=lines))

    def run(self, *arguments: str, lines: Iterable[str] = (), also_fine: int = 0) -> bytes:
        """The output, with `lines` as input. `also_fine` is an exit status that means "none"."""
        with (
            tempfile.TemporaryFile() as given
        ):  # `communicate` feeds a pipe only on its first call.
            given.writelines(os.fsencode(f"{line}\n") for line in lines)
            given.seek(0)
            try:
                process = subprocess.Popen(
                    ["git", f"--git-dir={self.folder}", *arguments],
                    stdin=given,
                    stdout=subprocess.PIPE,
                    stderr=subprocess.PIPE,
                    env=self._environment(),
                    start_new_session=True,
                )
            except OSError as error:
                raise SourceError(
                    f"reading source needs git, which did not start: {error}"
                ) from None
        output, errors = self._wait(process)
        if process.returncode not in (0, also_fine):
            said = one_line(" ".join(errors.decode(errors="replace").split()))[-300:]
            raise SourceError(f"git {arguments[0]} failed in {self.folder}: {said}")
        return output

    def _wait(self, process: subprocess.Popen[bytes]) -> tuple[bytes, bytes]:
        with process:
            try:
                while time.monotonic() < self.deadline:
                    try:
                        return process.communicate(timeout=_POLL_SECONDS)
                    except subprocess.TimeoutExpired:
                        self.watch()
                raise SourceError("git took too long, and was stopped")
            finally:
                if process.poll() is None:
                    os.killpg(process.pid, signal.SIGKILL)  # A fetch has helpers.

    def _environment(self) -> dict[str, str]:
        """Config travels here, so a token is neither on a command line nor in a file."""
        config = {**_CONFIG, **self.config}
        return {
            **{k: v for k, v in os.environ.items() if k[:4] != "GIT_" or k.startswith(_INHERITED)},
            **{f"GIT_CONFIG_KEY_{at}": key for at, key in enumerate(config)},
            **{f"GIT_CONFIG_VALUE_{at}": value for at, value in enumerate(config.values())},
            "GIT_CONFIG_COUNT": str(len(config)),
            "GIT_ALLOW_PROTOCOL": self.protocols,
            "GIT_ASKPASS": "",
            "GIT_LITERAL_PATHSPECS": "1",
            "GIT_NO_LAZY_FETCH": "1",
            "GIT_NO_REPLACE_OBJECTS": "1",
            "GIT_TERMINAL_PROMPT": "0",
            "LC_ALL": "C",
        }
