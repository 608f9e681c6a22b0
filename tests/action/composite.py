"""Runs action.yml's steps as a runner would. The actions that it uses are stood in for."""

import os
import re
import shutil
import subprocess
import time
from pathlib import Path

import yaml

ROOT = Path(__file__).parents[2]
# As actions/cache packs.
TAR = ["tar", "--absolute-names", "--zstd" if shutil.which("zstd") else "--gzip"]


class CompositeRunner:
    """Only the cache outlasts a run. `python` is what actions/setup-python finds."""

    def __init__(self, folder, python):
        self.cache = {}  # Key -> archive, oldest first.
        self.seconds = {}  # Of each step of the last run.
        self.started = None
        self._folder, self._python = folder, python

    def run(self, job, inputs=None):
        """`job` is the job's environment. Raises CalledProcessError when a step fails."""
        home = self._folder / "job"
        shutil.rmtree(home, ignore_errors=True)
        (home / "temp").mkdir(parents=True)
        source = home / "action"  # Fresh, and so without bytecode.
        for name in ("bot", "knowledge", "requirements"):
            shutil.copytree(ROOT / name, source / name, ignore=shutil.ignore_patterns("*.pyc"))
        action = yaml.safe_load(Path(shutil.copy(ROOT / "action.yml", source)).read_text())
        self._environment = {
            **{k: v for k, v in os.environ.items() if not k.startswith("GITHUB_")},
            "GITHUB_ACTION_PATH": str(source),
            "GITHUB_OUTPUT": str(home / "output"),
            "GITHUB_STEP_SUMMARY": str(home / "summary"),
            "GITHUB_RUN_ID": str(time.time_ns()),
            "GITHUB_RUN_ATTEMPT": "1",
            "RUNNER_TEMP": str(home / "temp"),
            "RUNNER_OS": "Linux",
            "RUNNER_ARCH": "X64",
            **job,
        }
        self._context = {f"env.{name}": value for name, value in job.items()}
        self._context |= {"github.token": job.get("GITHUB_TOKEN", ""), "!cancelled()": "true"}
        for name, about in action["inputs"].items():
            self._context[f"inputs.{name}"] = (inputs or {}).get(name, self._fill(about["default"]))
        self.seconds, self.started = {}, time.time()
        for step in action["runs"]["steps"]:
            if self._fill(step.get("if", "true")):
                began = time.perf_counter()
                outputs = self._script(step, home) if "run" in step else self._use(step)
                self._context |= {f"steps.{step.get('id')}.outputs.{k}": v for k, v in outputs}
                self.seconds[step.get("name") or step["id"]] = time.perf_counter() - began

    def _script(self, step, home):
        output = home / "output"
        output.write_text("")
        own = {name: self._fill(value) for name, value in step["env"].items()}
        bash = ["bash", "--noprofile", "--norc", "-e", "-o", "pipefail", "-c", step["run"]]
        subprocess.run(bash, env=self._environment | own, cwd=home, check=True)
        return [line.split("=", 1) for line in output.read_text().splitlines()]

    def _use(self, step):
        name = step["uses"].partition("@")[0]
        given = {key: self._fill(str(value)) for key, value in step["with"].items()}
        if name == "actions/setup-python":
            return [("python-path", str(self._python))]
        key, path = given["key"], given["path"]
        if name == "actions/cache/save":
            if Path(path).exists():
                self.cache[key] = self._folder / f"{key}.tar"
                subprocess.run([*TAR, "-cf", self.cache[key], path], check=True)
            return []
        assert name == "actions/cache/restore", name
        if found := [
            each for each in self.cache if each.startswith(given.get("restore-keys", key))
        ]:
            subprocess.run([*TAR, "-xf", self.cache[found[-1]]], check=True)
        return [("cache-hit", str(key in self.cache).lower())]

    def _fill(self, text):
        return re.sub(r"\$\{\{(.*?)\}\}", lambda found: self._value(found[1]), text)

    def _value(self, expression):
        """As much of GitHub's expressions as action.yml uses. False is an empty string."""
        if "||" in expression:
            return next(filter(None, map(self._value, expression.split("||"))), "")
        if "&&" in expression:
            return "true" if all(map(self._value, expression.split("&&"))) else ""
        if compared := re.fullmatch(r"(.*) ([=!])= '(.*)' *", expression):
            equal = self._value(compared[1]) == compared[3]
            return "true" if equal == (compared[2] == "=") else ""
        return self._context.get(expression.strip(), "")
