"""The `tftriage` command. A subcommand's module is imported only when it runs, to start fast."""

import errno
import sys
from contextlib import suppress
from difflib import get_close_matches
from importlib import import_module
from typing import Any

import click

from bot import __version__
from bot.errors import BadInputError, TriageError
from bot.printable import printable

# Command -> the module of this package that defines `<command>_command`.
COMMANDS = {
    "check": "check",
    "extract": "extract",
    "serve": "serve",
    "web": "serve",
    "worker": "serve",
    "action": "action",
    "setup": "setup",
    "doctor": "doctor",
    "import": "importing",
    "replay": "replay",
    "sync": "sync",
    "lock": "lock",
    "learn": "learn",
    "board": "board",
    "backlog": "backlog",
    "knowledge": "knowledge",
    "config": "config",
    "jobs": "jobs",
    "forget": "forget",
}

_NO_ROOM = (errno.ENOSPC, errno.EDQUOT, errno.EFBIG)


class _Failure(click.ClickException):
    def __init__(self, error: TriageError) -> None:
        super().__init__(printable(str(error)))
        self.exit_code = 2 if isinstance(error, BadInputError) else 1  # type: ignore[misc]


class _Commands(click.Group):
    def list_commands(self, ctx: click.Context) -> list[str]:
        return list(COMMANDS)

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
