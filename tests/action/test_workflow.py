"""action.yml and the example workflow."""

import re
import shutil
import subprocess
from pathlib import Path

import pytest
import yaml

from bot.action.report import outputs
from bot.action.run import Outcome
from tests.action.composite import CompositeRunner

ROOT = Path(__file__).parents[2]
ACTION = (ROOT / "action.yml").read_text()
WORKFLOW = (ROOT / "examples/tftriage.yml").read_text()

# Starts only where its library can be found, as on a self-hosted runner, and notes each call.
PYTHON = """#!/bin/sh
case ":$LD_LIBRARY_PATH:" in *":$TOOL/lib:/opt/lib:"*) ;; *) exit 127 ;; esac
echo "$* judge=$TFTRIAGE_JUDGE_URL,$TFTRIAGE_JUDGE_MODEL,$TFTRIAGE_JUDGE_KEY" >> "$TOOL/calls"
case "$*" in
  *" venv "*) mkdir -p "$VENV/bin" "$VENV/lib/python3/site-packages"; cp "$0" "$VENV/bin" ;;
  *" pip "*"$BROKEN.txt") exit 1 ;;
  *" bot action "*) echo save-index=true >> "$GITHUB_OUTPUT" ;;
esac
"""


@pytest.fixture
def calls_of_a_run(tmp_path):
    python = tmp_path / "tool/bin/python"
    python.parent.mkdir(parents=True)
    python.write_text(PYTHON)
    python.chmod(0o755)
    runner, calls = CompositeRunner(tmp_path, python), tmp_path / "tool/calls"

    def run(broken="nothing", **inputs):
        calls.write_text("")
        job = {"TOOL": str(calls.parent), "LD_LIBRARY_PATH": "/opt/lib", "BROKEN": broken}
        runner.run(job, inputs)
        return calls.read_text()

    return run


def test_python_finds_its_library_in_every_step_and_the_judge_its_settings(calls_of_a_run):
    judge = {"judge-url": "u", "judge-model": "m", "judge-key": "k"}
    calls = calls_of_a_run(board="board.html", backlog="backlog.html", **judge).splitlines()
    assert [call.split()[1:3] for call in calls if " -m " in call] == [
        ["-m", module] for module in ("venv", "pip", "pip", "bot", "bot", "bot")
    ]
    assert [call for call in calls if "u,m,k" in call] == ["-I -m bot action --issue  judge=u,m,k"]


def test_only_what_the_cache_lacks_is_installed(calls_of_a_run):
    def installed(**given):
        return re.findall(r"requirements/(\w+)\.txt", calls_of_a_run(**given))

    assert installed(semantic="false") == ["base"]
    assert installed(semantic="false") == []
    assert installed(broken="semantic") == ["base", "semantic"]
    assert installed() == ["semantic"]
    with pytest.raises(subprocess.CalledProcessError):
        installed(semantic="yes")


def test_every_action_is_named_by_its_commit():
    used = re.findall(r"uses: (.*)", ACTION)
    assert used
    assert [each for each in used if not re.fullmatch(r"\S+@[0-9a-f]{40} # v[\d.]+", each)] == []


def test_no_expression_is_pasted_into_a_script():
    scripts = [step["run"] for step in yaml.safe_load(ACTION)["runs"]["steps"] if "run" in step]
    assert scripts
    assert [script for script in scripts if "${{" in script] == []


def test_the_action_uses_exactly_the_outputs_that_the_command_sets():
    used = set(re.findall(r"steps\.run\.outputs\.([\w-]+)", ACTION))
    assert used == set(outputs(Outcome(), None))


@pytest.mark.skipif(not shutil.which("actionlint"), reason="actionlint is not on PATH")
@pytest.mark.parametrize(
    ("step", "complaint"),
    [
        ("OWNER/tftriage@main", None),
        ("./\n        with: {semantic: false, issue: 1, token: x, judge-url: x}", None),
        ("./\n        with: {sematic: false}", 'input "sematic" is not defined'),
    ],
)
def test_actionlint(tmp_path, step, complaint):
    for folder in (".git", ".github/workflows"):
        (tmp_path / folder).mkdir(parents=True)
    (tmp_path / "action.yml").write_text(ACTION)
    workflow = WORKFLOW.replace("uses: OWNER/tftriage@main", f"uses: {step}")
    (tmp_path / ".github/workflows/tftriage.yml").write_text(workflow)
    done = subprocess.run(["actionlint"], cwd=tmp_path, capture_output=True, text=True, check=False)
    assert done.returncode == (1 if complaint else 0), done.stdout
    assert (complaint or "") in done.stdout
