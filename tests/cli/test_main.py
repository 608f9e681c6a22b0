import subprocess
import sys
from pathlib import Path

import pytest
from click.testing import CliRunner

from bot.cli import COMMANDS, main

EXAMPLE = Path(__file__).parents[2] / "examples" / "crash.md"


@pytest.mark.parametrize("group", [[], ["knowledge"], ["config"], ["jobs"]])
def test_no_summary_is_cut_off(group):
    result = CliRunner().invoke(main, [*group, "--help"], terminal_width=78)
    summaries = result.stdout.partition("Commands:\n")[2].splitlines()
    assert summaries
    assert [line for line in summaries if line.endswith("...")] == []


@pytest.mark.parametrize(("name", "ending"), [("chek", "Did you mean 'check'?"), ("zzz", "'zzz'.")])
def test_a_mistyped_command_gets_the_nearest(name, ending):
    result = CliRunner().invoke(main, [name])
    assert result.exit_code == 2
    assert result.stderr.rstrip().endswith(ending)


def test_an_error_passes_no_escape_code_to_a_terminal():
    result = CliRunner().invoke(main, ["check", "a\x1b]0;title\x07\u202eb"], color=True)
    assert result.exit_code == 2
    assert result.stderr.rstrip().isprintable()


@pytest.mark.skipif(not Path("/dev/full").exists(), reason="needs /dev/full")
def test_a_full_disk_is_one_message():
    command = [sys.executable, "-m", "bot", "check", EXAMPLE]
    with Path("/dev/full").open("w") as full:
        result = subprocess.run(command, stdout=full, stderr=subprocess.PIPE, text=True)
    assert result.returncode == 2
    assert result.stderr == "Error: the output cannot be written: No space left on device\n"


def test_help_groups_the_commands_and_imports_none_of_them():
    code = """import sys; from bot.cli import main; main(["--help"], standalone_mode=False)
print([name for name in sys.modules if name.startswith("bot.cli.")])"""
    output = subprocess.check_output([sys.executable, "-c", code], text=True)
    groups = {
        block.splitlines()[0].strip(): [line.split()[0] for line in block.splitlines()[1:]]
        for block in output.split("\n\n")
    }
    assert groups["For anyone with a report or a log:"] == ["check", "extract"]
    assert "replay" in groups["For maintainers who are trying it out:"]
    assert output.endswith("[]\n")


def test_every_listed_command_exists():
    assert [name for name in COMMANDS if not main.get_command(None, name).help] == []
