import json
from contextlib import closing

import pytest
from click.testing import CliRunner

from bot.cli import main
from bot.errors import TransientError
from bot.pipeline.sync import history_files
from bot.settings import Settings
from bot.store import Store
from bot.store.comments import Comments

OPENED = "2024-01-02T03:04:05Z"


def issue(repo, number, comment="Here too.", **fields):
    comments = [{"id": number, "created_at": OPENED, "body": comment}]
    known = {"repo": repo, "number": number, "title": "Crash", "created_at": OPENED}
    return known | {"comments": comments} | fields


@pytest.fixture
def run_import(tmp_path, any_database):
    def run_import(*issues):
        path = tmp_path / "history.jsonl"
        path.write_text("".join(f"{json.dumps(each)}\n" for each in issues))
        return CliRunner().invoke(main, ["import", str(path)])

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


def test_an_older_file_undoes_no_edit(run_import, store):
    run_import(issue("a/b", 1, "Edited.", updated_at="2025-01-01T00:00:00Z"))
    assert run_import(issue("a/b", 1, "As first written.")).exit_code == 0
    [comment] = store.repositories.find("a/b").comments.on([1])[1]
    assert comment.body == "Edited."
