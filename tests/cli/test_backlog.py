import json
import subprocess

import pytest
from click.testing import CliRunner

from bot.cli import main
from tests.crashes import PROVIDER, crash
from tests.histories import HOSTILE
from tests.pages.reading import words


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)))


@pytest.fixture(autouse=True)
def imported(tmp_path, isolated_settings):
    reports = [("Gateway", "closed"), ("Gateway", "open"), ("Router", "open"), ("Router", "open")]
    history, changelog = tmp_path / "issues.jsonl", tmp_path / "CHANGELOG.md"
    lines = (
        {"repo": PROVIDER, "number": n, "created_at": f"2024-01-0{n}", "state": state}
        | {"title": HOSTILE if n == 4 else f"{function} crashes", "body": crash(function)}
        for n, (function, state) in enumerate(reports, 1)
    )
    history.write_text("\n".join(map(json.dumps, lines)))
    changelog.write_text("## 1.3.0 (May 2, 2024)\n\n* Stop a crash (#1)\n")
    assert run("import", history, "--changelog", changelog).exit_code == 0


def test_an_imported_history_gives_json_text_and_a_page(tmp_path):
    result = run("backlog", PROVIDER, "--json", "--out", tmp_path / "site" / "backlog.html")
    keys = ("issue", "finding", "original", "fixed_in")
    lines = map(json.loads, result.stdout.splitlines())
    assert sorted([line[key] for key in keys] for line in lines) == [
        [f"{PROVIDER}#2", "fixed", f"{PROVIDER}#1", ["1.3.0"]],
        [f"{PROVIDER}#4", "duplicate", f"{PROVIDER}#3", []],
    ]
    page = (tmp_path / "site" / "backlog.html").read_text(encoding="utf-8")
    assert "Fixed in 1.3.0 Same as #1 Gateway crashes" in words(page)
    assert 'value="/duplicate #3"' in page
    assert "<img" not in page

    text = run("backlog", PROVIDER).stdout
    assert (
        "#2 Gateway crashes\n  Looks fixed in 1.3.0\n  Repeats #1 Gateway crashes\n  Why:" in text
    )
    assert "\n  /duplicate #1\n" in text
    assert text.endswith("Open issues: 3. Look fixed: 1; repeated: 1.\n")


def test_bad_input_names_its_cause(tmp_path):
    for arguments, cause in [
        (["acme/other"], "run `tftriage sync acme/other`"),
        ([PROVIDER, "--json", "--out", "-"], "give --out a file"),
        ([PROVIDER, "--source", tmp_path / "nowhere"], "nowhere"),
    ]:
        result = run("backlog", *arguments)
        assert (result.exit_code, result.stdout) == (2, "")
        assert cause in result.stderr


def test_the_source_gives_a_lead_to_the_release(tmp_path):
    clone = tmp_path / "clone"
    file = clone / "internal" / "widget" / "router.go"
    file.parent.mkdir(parents=True)
    (clone / "go.mod").write_text(f"module github.com/{PROVIDER}\n")

    def git(*arguments):
        who = ["-c", "user.name=a", "-c", "user.email=a@example.com"]
        subprocess.run(["git", *who, *arguments], cwd=clone, check=True, capture_output=True)

    git("init")
    for tag, guard in (("v1.2.3", ""), ("v1.2.4", '\tif d.Config == nil {\n\t\treturn ""\n\t}\n')):
        body = f"func expandRouter(d *Router) string {{\n{guard}\treturn d.Config.Name\n}}\n"
        file.write_text("package widget" + "\n" * 50 + body)
        git("add", ".")
        git("commit", "-m", "Fix a crash in routers" if guard else "Add routers")
        git("tag", tag)
    lines = map(
        json.loads, run("backlog", PROVIDER, "--json", "--source", clone).stdout.splitlines()
    )
    assert [(line["finding"], line["fixed_in"], line["command"]) for line in lines] == [
        ("fixed", ["1.3.0"], "/duplicate #1"),
        ("fixed", ["1.2.4"], "/duplicate #3"),
        ("fixed", ["1.2.4"], "/fixed-in 1.2.4"),
    ]
