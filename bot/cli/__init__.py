"""The `tftriage` command. A subcommand's module is imported only when it runs, to start fast."""

import errno
import sys
from contextlib import suppress
from difflib import get_close_matches
from importlib import import_module
from typing import Any, NamedTuple

import click

from bot import __version__
from bot.errors import BadInputError, TriageError
from bot.printable import printable


class _Listed(NamedTuple):
    module: str  # Of this package. It defines `<command>_command`.
    summary: str  # Kept here, as importing every module for `--help` takes seconds.


GROUPS = {
    "For anyone with a report or a log": {
        "check": _Listed("check", "Triage a report or a log, and print the comment."),
        "extract": _Listed("extract", "Print its versions, panics, errors and resources."),
    },
    "For maintainers who are trying it out": {
        "sync": _Listed("sync", "Read a repository's past issues from GitHub."),
        "import": _Listed("importing", "Read them from a file."),
        "replay": _Listed("replay", "Show what the bot would have said about them."),
        "config": _Listed("config", "Check a repository's settings, or print their schema."),
    },
    "For maintainers, day to day": {
        "backlog": _Listed("backlog", "List the open issues that look fixed or repeated."),
        "board": _Listed("board", "Write a repository's crash board as one HTML file."),
        "learn": _Listed("learn", "Draft knowledge entries from the past issues."),
        "knowledge": _Listed("knowledge", "Check and draft knowledge entries."),
        "lock": _Listed("lock", "Lock the issues that have been closed and quiet for long."),
    },
    "For whoever runs the bot": {
        "action": _Listed("action", "Handle the event of a GitHub Actions run."),
        "setup": _Listed("setup", "Create the GitHub App, and save its credentials."),
        "serve": _Listed("serve", "Run the webhook receiver and a worker together."),
        "web": _Listed("serve", "Run the webhook receiver alone."),
        "worker": _Listed("serve", "Run a worker alone."),
        "doctor": _Listed("doctor", "Check the installation, and say how to mend it."),
        "jobs": _Listed("jobs", "List and retry failed jobs."),
        "forget": _Listed("forget", "Delete what is stored of a repository, and its clone."),
    },
}
COMMANDS = {name: each.module for group in GROUPS.values() for name, each in group.items()}

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class _Failure(click.ClickException):
    def __init__(self, error: TriageError) -> None:
        super().__init__(printable(str(error)))
        self.exit_code = 2 if isinstance(error, BadInputError) else 1  # type: ignore[misc]


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        width = max(map(len, COMMANDS))
        with formatter.section("Commands"):
            for heading, group in GROUPS.items():
                with formatter.section(heading):
                    formatter.write_dl([(n.ljust(width), e.summary) for n, e in group.items()])

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name not in COMMANDS:
            return None
        module = import_module(f"{__name__}.{COMMANDS[cmd_name]}")
        command: click.Command = getattr(module, f"{cmd_name}_command")
        return command

    def resolve_command(
        self, ctx: click.Context, args: list[str]
    ) -> tuple[str | None, click.Command | None, list[str]]:
        name = args[0]
        if name not in COMMANDS and not ctx.resilient_parsing:
            for nearest in get_close_matches(name, COMMANDS, n=1):
                ctx.fail(f"No such command {name!r}. Did you mean {nearest!r}?")
        return super().resolve_command(ctx, args)

    def invoke(self, ctx: click.Context) -> Any:
        try:
            return super().invoke(ctx)
        except TriageError as error:
            raise _Failure(error) from error
        except MemoryError:
            raise _Failure(BadInputError("the input is too large for the memory at hand")) from None
        except OSError as error:
            if error.errno not in _NO_ROOM:
                raise
            with suppress(OSError):
                sys.stdout.close()  # Or Python would try to flush it again as it exits.
            full = BadInputError(f"the output cannot be written: {error.strerror}")
            raise _Failure(full) from error


@click.group(cls=_Commands, context_settings={"help_option_names": ["-h", "--help"]})
@click.version_option(__version__, prog_name="tftriage", message="%(prog)s %(version)s")
def main() -> None:
    """Recognise the bug behind a Terraform issue, and say what to do about it."""
