"""Users' text reaches the runner's log, summary and outputs only as text."""

import logging
import os
import re
import subprocess
import sys
from pathlib import Path

from hypothesis import given
from hypothesis import strategies as st
from markdown_it import MarkdownIt

from bot.action.log import InertFormatter
from tests.crashes import crash

NASTY = "\n::error::boo ##[error]boo\r::stop-commands::x `@all` <img src=x> [a](b)\nEOF\nmatch=x"
PIECES = ["::", "##[", "#", "[", "\n", "\r", "\x85", "\u2028", "\x1b", "\0", " ", "error"]


def commands_in(log):
    return [line for line in log.splitlines() if line.lstrip().startswith("::") or "##[" in line]


@given(st.lists(st.sampled_from(PIECES)).map("".join))
def test_no_message_or_traceback_is_a_command(text):
    record = logging.makeLogRecord({"msg": text, "exc_info": (ValueError, ValueError(text), None)})
    assert commands_in(InertFormatter().format(record)) == []


def test_the_summary_and_outputs_hold_no_markup_of_a_title(repo, runner):
    for _ in range(2):
        repo.open_issue(f"Crash {NASTY}", crash("Gateway"))
    result = runner.event()
    page = MarkdownIt().render(result.summary)
    assert "&lt;img" in page
    assert "<img" not in page
    assert re.findall('<a href="(.*?)"', page) == [f"{runner.github.url}/{repo.name}/issues/1"]
    assert result.outputs["verdict"] == "duplicate"
    assert "boo" not in str(result.outputs)


def test_the_command_prints_only_its_own_annotation_and_needs_no_server(repo, runner):
    repo.open_issue("Crash", crash("Gateway"))
    repo.write_file(".github/tftriage.yml", '"##[error]boo\\n::error::boo": true')
    environment = runner.environment("issues")
    done = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "bot", "action"],
        env=os.environ | environment,
        capture_output=True,
        text=True,
        check=False,
    )
    assert done.returncode == 2
    assert "boo" in done.stderr
    assert commands_in(done.stdout + done.stderr) == [
        "::error::tftriage failed. The reason is in the summary and the log."
    ]
    assert "tftriage.yml" in Path(environment["GITHUB_STEP_SUMMARY"]).read_text()
    imported = {line.rpartition("|")[2].strip() for line in done.stderr.splitlines()}
    assert imported & {"dbos", "flask", "sqlalchemy"} == {"sqlalchemy"}
