"""`replay --out`, and the marks that judge a replay."""

import json
import re

import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.config import Config
from bot.insights import rehearsal
from bot.pipeline.clock import SystemClock
from tests.crashes import PROVIDER, crash
from tests.pages.reading import words

TOKEN = "ghp_" + "a1B2c3D4e5F6" * 3
CHANGELOG = "## 1.3.0 (January 6, 2024)\n\nBUG FIXES:\n\n* Fix a crash (#1)\n"


def day(number):
    return f"2024-01-{number:02}T12:00:00Z"


def issue(number, *comments, function="Gateway", **more):
    """Opened on the day of its number."""
    fields = {"repo": PROVIDER, "number": number, "created_at": day(number), "state": "open"}
    return (
        fields | {"title": f"Crash {number}", "body": crash(function), "comments": comments} | more
    )


def said(body, on=28, by="MEMBER"):
    author = {"author": by.lower(), "author_association": by} if by else {"author": "someone"}
    return {"body": body, "created_at": day(on)} | author


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture(autouse=True)
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "CHANGELOG.md").write_text(CHANGELOG)
    return tmp_path


@pytest.fixture(params=["file"])
def replay(request, folder):
    """What `replay` prints of these issues, from their file or after importing it."""

    def replay(issues, *options, changelog=False):
        (folder / "history.json").write_text(json.dumps(issues))
        source = ["history.json", *(["--changelog", "CHANGELOG.md"] if changelog else [])]
        if request.param == "store":
            assert run("import", *source).exit_code == 0
            source = [PROVIDER]
        result = run("replay", *source, *options)
        assert result.exit_code == 0, result.stderr
        return result.stdout

    return replay


both = pytest.mark.parametrize("replay", ["file", "store"], indirect=True)


def comments(page):
    """By issue, in the page's order."""
    texts = (words(f"<main>{each}") for each in re.findall(r"<article.*?</article>", page, re.S))
    return {int(text.split()[0][1:]): text for text in texts}


@both
def test_a_comment_knows_only_what_came_before_its_issue(replay):
    thread = said("/workaround Set a name.", 3), said("/workaround Send coins.", 4, "NONE")
    first = issue(1, *thread, state="closed", closed_at=day(5))
    issues = [first, issue(2), issue(4), issue(6), issue(8)]
    found = comments(replay(issues, "--out", "-", changelog=True))
    assert list(found) == [8, 6, 4, 2]
    assert "#1 (open): Crash 1" in found[2]
    assert ["Set a name." in found[n] for n in (2, 4, 6, 8)] == [False, True, True, True]
    assert ["#1 (closed" in found[n] for n in (4, 6)] == [False, True]
    assert ["upgrade to 1.3.0" in found[n] for n in (6, 8)] == [False, True]
    assert "coins" not in found[8]
    assert "likely the same bug #1 Crash 1 same panic in widget.expandGateway" in found[2]


@both
def test_links_and_pull_requests_count_from_their_time(replay):
    link = said("/duplicate #1", 6)
    copy = issue(2, link, state="closed", state_reason="duplicate", closed_at=day(6))
    pull = issue(4, body="Fixes #2", pull_request=True, state="closed", closed_at=day(20))
    issues = [issue(1, body="It broke"), copy, issue(3), pull, issue(5), issue(7)]
    found = comments(replay(issues, "--out", "-"))
    assert ["proposed in #4" in found[n] for n in (3, 5)] == [False, True]
    assert ["#1 (open" in found[n] for n in (5, 7)] == [False, True]


def test_a_closing_without_a_time_is_not_known(replay):
    found = comments(replay([issue(1, state="closed"), issue(2)], "--out", "-"))
    assert "#1: Crash 1" in found[2]


def test_credentials_draw_the_warning_and_stay_off_the_page(replay):
    first = issue(1, said(f"/workaround Use {TOKEN} here", 1), title=f"With {TOKEN}")
    page = replay([first, issue(2, body=f"{TOKEN}\n{crash('Gateway')}")], "--out", "-")
    assert "GitHub token" in comments(page)[1]
    assert "here" in comments(page)[2]
    assert TOKEN[:12] not in page


def test_the_figures_count_the_comments_that_are_left_out(replay, monkeypatch):
    monkeypatch.setattr(rehearsal, "MOST_COMMENTS", 2)
    marked = [issue(2, said("/duplicate #1")), issue(3, said("/not-duplicate"))]
    missed = issue(6, said("/duplicate #1"), body="It broke")
    page = replay([issue(1), *marked, issue(4), issue(5), missed], "--out", "-")
    assert list(comments(page)) == [5, 4]
    for part in (
        "It speaks on67% 4 of 6 issues",
        "Right, where marked50% 1 of 2 comments",
        "Duplicates found50% 1 of 2 marked",
        "that leaves 25% right",
        "Left out, to keep this page small: 2 older comments",
    ):
        assert part in words(page)


def test_each_line_to_paste_gives_the_count_beside_it(replay, folder):
    issues = [issue(1), issue(2), issue(3, body=crash("Gateway").replace("Create", "Update"))]
    page = replay(issues, "--out", "-")
    rows = re.findall(r'value="(cutoffs: .*?)".*?<dd>(\d+)', page, re.S)
    assert len(rows) == 5
    for line, count in (rows[0], rows[-1], ("reply: {enabled: false}", 0)):
        (folder / "config.yml").write_text(line)
        assert len(comments(replay(issues, "--out", "-", "--config", "config.yml"))) == int(count)


@both
@pytest.mark.parametrize(
    ("thread", "precision"),
    [
        ([said("/duplicate #1")], "100% 1 of 1"),
        ([said("Duplicate of #1"), said("/not-duplicate", 29)], "0% 0 of 1"),
        ([said("/not-duplicate"), said("/duplicate #1", 29)], "100% 1 of 1"),
        ([said("/duplicate #1"), said("/not-duplicate", 29, "NONE")], "100% 1 of 1"),
        ([said("Closing this as a duplicate of #1, thanks.")], "100% 1 of 1"),
        ([said("/duplicate #1", by="")], "100% 1 of 1"),
        ([said("/duplicate #1", by="NONE"), said("Duplicate of #1", by="NONE")], None),
        ([said("> /duplicate #1"), said("/duplicate soon")], None),
    ],
)
def test_maintainers_corrections_are_labels(replay, thread, precision):
    summary = " ".join(replay([issue(1), issue(2, *thread, state="closed")]).split())
    assert (f"duplicate precision {precision}" if precision else "No duplicates are") in summary


def test_from_a_token_with_the_repositorys_own_config(github, monkeypatch, folder):
    github.clock.simulate()
    monkeypatch.setattr(SystemClock, "now", github.clock.now)
    monkeypatch.setattr(SystemClock, "sleep", github.clock.sleep)
    for name, value in github.token_settings().items():
        monkeypatch.setenv(name, value)
    repo = github.create_repository(PROVIDER)
    repo.grant("mona", "triage")
    repo.write_file(".github/tftriage.yml", "cutoffs: {duplicate: 0.55, related: 0.45}")
    for command in ("/workaround Set a name.", "/duplicate #1", "/not-duplicate"):
        opened = repo.open_issue("It crashes", crash("Gateway"))
        opened.comment(command, author="mona")
        github.clock.advance(days=1)
    opened.comment("/duplicate #1", author="stranger")
    assert run("sync", PROVIDER).exit_code == 0
    result = run("replay", PROVIDER, "--out", "pages/preview.html")
    assert "Wrote pages/preview.html" in result.stdout
    page = (folder / "pages/preview.html").read_text()
    assert "cutoffs: {duplicate: 0.55, related: 0.45}" in page
    assert "Right, where marked50% 1 of 2 comments" in words(page)
    assert "Set a name." in comments(page)[2]


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--out", "history.json"], "--out would overwrite history.json"),
        (["--out", "CHANGELOG.md", "--changelog", "CHANGELOG.md"], "would overwrite"),
        (["--out", "both", "--predictions", "both"], "would overwrite"),
        (["--out", "CHANGELOG.md/page.html"], "cannot be written"),
        (["--out", "page.html", "--config", "CHANGELOG.md"], "CHANGELOG.md"),
        (["--changelog", "CHANGELOG.md"], "give --out"),
    ],
)
def test_bad_input_exits_2_and_changes_no_file(folder, options, message):
    (folder / "history.json").write_text(json.dumps([issue(1)]))
    before = {each: each.read_text() for each in folder.iterdir()}
    result = run("replay", "history.json", *options)
    assert (result.exit_code, message in result.stderr) == (2, True)
    assert {each: each.read_text() for each in folder.iterdir()} == before


def test_an_empty_history_has_a_page(replay):
    assert "It would have posted no comment." in replay([], "--out", "-")


@both
def test_an_issue_with_the_opt_out_label_gets_no_comment(replay):
    silenced = issue(2, labels=[Config().opt_out_label])
    assert list(comments(replay([issue(1), silenced, issue(3)], "--out", "-"))) == [3]
