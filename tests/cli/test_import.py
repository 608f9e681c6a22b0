import json
from contextlib import closing
from types import SimpleNamespace

import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.errors import TransientError
from bot.pipeline.clock import SystemClock
from bot.pipeline.resolutions.rights import Rights
from bot.pipeline.sync import history_files
from bot.pipeline.sync.changelogs import stored_changelog
from bot.settings import Settings
from bot.store import Store
from bot.store.comments import Comments

OPENED = "2024-01-02T03:04:05Z"
REPO = "acme/terraform-provider-cloud"
CRASH = f"""Crash
```
panic: widget has no gateway

goroutine 7 [running]:
github.com/{REPO}/widget.flattenGateway(0x0)
\tgithub.com/{REPO}/widget/gateway.go:41 +0x1d
```"""


def issue(repo, number, comment="Here too.", **fields):
    comments = [{"id": number, "created_at": OPENED, "body": comment}]
    known = {"repo": repo, "number": number, "title": "Crash", "created_at": OPENED}
    return known | {"comments": comments} | fields


@pytest.fixture
def run_import(tmp_path, any_database):
    def run_import(*issues, options=()):
        path = tmp_path / "history.jsonl"
        path.write_text("".join(f"{json.dumps(each)}\n" for each in issues))
        return CliRunner().invoke(main, ["import", str(path), *map(str, options)])

    return run_import


@pytest.fixture
def store(any_database):
    with closing(Store(Settings().database_url)) as store:
        yield store


@pytest.mark.parametrize("trouble", [TransientError("the disk is full"), KeyboardInterrupt()])
def test_an_interrupted_import_says_so_and_the_next_finishes_it(run_import, store, trouble):
    history = [issue(repo, number) for repo in ("a/b", "c/d") for number in (1, 2, 3)]

    def fail(*_):
        raise trouble

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(history_files, "BATCH", 2)
        with pytest.MonkeyPatch.context() as fault:
            fault.setattr(Comments, "save", fail)
            stopped = run_import(*history)
        assert (stopped.exit_code, "run this again" in stopped.stderr) == (1, True)
        assert run_import(*history).exit_code == 0
    assert [
        (each.issues.count(), each.comments.count(), len(each.readings.numbers()))
        for each in store.repositories.all()
    ] == [(3, 3, 3)] * 2


def reply_after(run_import, author, association, said, *options):
    """The reply to a crash that was reported before, in a history as `gh` exports it."""
    comment = {"author": {"login": author}, "authorAssociation": association}
    comments = [comment | {"body": said, "createdAt": OPENED}]
    closed = {"state": "CLOSED", "stateReason": "COMPLETED", "body": CRASH, "comments": comments}
    assert run_import(issue(REPO, 7, **closed), options=options).exit_code == 0
    return CliRunner().invoke(main, ["check", "-", "--repo", REPO], input=CRASH).stdout


@pytest.mark.parametrize(
    ("author", "association", "counts"),
    [("ann", "MEMBER", True), ("ann", "CONTRIBUTOR", False), ("github-actions", "NONE", True)],
)
def test_the_file_says_whose_word_counts(run_import, author, association, counts):
    reply = reply_after(run_import, author, association, "This has been released in v3.41.0.")
    assert "#7" in reply
    assert ("3.41.0" in reply) is counts


def test_github_overrules_the_file(run_import, store):
    comments = [{"author": "Ann", "author_association": "OWNER", "created_at": OPENED}]
    run_import(issue(REPO, 1, comments=comments))
    records = store.repositories.find(REPO)
    rights = Rights(records, records, SystemClock())
    assert (rights.presumed("ann"), rights.known("ann")) == (True, None)
    rights.ask(SimpleNamespace(can_triage=lambda *_: False), "ann")
    assert not rights.presumed("ann")


def test_every_changelog_is_read(run_import, tmp_path):
    options = []
    for version in ("1.4.7", "1.5.1"):
        (tmp_path / version).mkdir()
        path = tmp_path / version / "CHANGELOG.md"
        path.write_text(f"## {version}\r\n\r\n* Stop a crash (#7)\r\n", encoding="utf-16")
        options += ["--changelog", path]
    reply = reply_after(run_import, "ann", "NONE", "Thanks.", *options)
    assert ("1.4.7" in reply, "1.5.1" in reply) == (True, True)


def test_a_changelog_belongs_to_one_repository(run_import, store, tmp_path):
    path = tmp_path / "CHANGELOG.md"
    path.write_text("## 1.0.0\n\n* Stop a crash (#1)\n")
    history = issue("a/b", 1), issue("c/d", 1)
    for options, cause in [
        (["--changelog", path], "--repo OWNER/NAME"),
        (["--changelog", path, "--repo", "e/f"], "no issue of e/f"),
        (["--changelog", tmp_path / "lost.md", "--repo", "c/d"], "lost.md: no such file"),
    ]:
        refused = run_import(*history, options=options)
        assert (refused.exit_code, cause in refused.stderr) == (2, True)
    assert not store.repositories.all()
    run_import(*history, options=["--changelog", path, "--repo", "C/d"])
    fixes = [stored_changelog(each).fixed_in([1]) for each in store.repositories.all()]
    assert fixes == [(), ("1.0.0",)]


def test_an_older_file_undoes_no_edit(run_import, store):
    run_import(issue("a/b", 1, "Edited.", updated_at="2025-01-01T00:00:00Z"))
    assert run_import(issue("a/b", 1, "As first written.")).exit_code == 0
    [comment] = store.repositories.find("a/b").comments.on([1])[1]
    assert comment.body == "Edited."
