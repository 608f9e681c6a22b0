"""requirements/ is installed without resolving, so it must hold all that is needed. See .ci/pin."""

import re
import tomllib
from importlib.metadata import distributions
from pathlib import Path

import pytest
from packaging.requirements import Requirement
from packaging.utils import canonicalize_name

ROOT = Path(__file__).parents[1]
PROJECT = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
STALE = "run .ci/pin"


def pins(path):
    """Name -> version. Any other kind of line, such as a download address, is an error."""
    lines = [line for line in (ROOT / path).read_text().splitlines() if not line.startswith("#")]
    found = [re.fullmatch(r"([\w.-]+)==([\w.]+)(?: ; [^@/]+)?", line) for line in lines]
    assert all(found), path
    return {canonicalize_name(each[1]): each[2] for each in found}


def unmet(texts, pinned):
    """Follows the needs of each package that is installed here at its pinned version."""
    installed = {(canonicalize_name(each.name), each.version): each for each in distributions()}
    wanted, seen = list(map(Requirement, texts)), set()
    while wanted:
        if (need := wanted.pop()) in seen:
            continue
        seen.add(need)
        name = canonicalize_name(need.name)
        if name not in pinned or not need.specifier.contains(pinned[name], prereleases=True):
            yield str(need)
        elif package := installed.get((name, pinned[name])):
            extras = [{"extra": extra} for extra in need.extras or [""]]
            for each in map(Requirement, package.requires or ()):
                if not each.marker or any(map(each.marker.evaluate, extras)):
                    wanted.append(each)


@pytest.mark.parametrize("name", ["base", "semantic"])
def test_the_pins_cover_the_project_at_the_versions_that_ci_tests(name):
    pinned, tested = pins(f"requirements/{name}.txt"), pins(".ci/requirements.txt")
    needs = PROJECT["dependencies"] + PROJECT["optional-dependencies"].get(name, [])
    assert list(unmet(needs, pinned)) == [], STALE
    assert {each: tested.get(each, pinned[each]) for each in pinned} == pinned, STALE


def test_a_pin_that_is_missing_or_too_old_is_found():
    pinned = {"flask": pins("requirements/base.txt")["flask"], "rich": "1.0"}
    assert {"openai", "rich>=14"} <= set(unmet(["openai", "rich>=14", "flask"], pinned))


def test_heroku_gets_the_pins_the_command_and_a_python_that_fits():
    *_, included, project = (ROOT / "requirements.txt").read_text().splitlines()
    assert pins(included.removeprefix("-r "))
    assert project == "."  # The Procfile runs `tftriage`.
    version = (ROOT / ".python-version").read_text().strip()
    assert version in Requirement(f"python{PROJECT['requires-python']}").specifier
