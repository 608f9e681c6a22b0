"""The commands with a judge."""

import json

import pytest
from click.testing import CliRunner

from bot.cli import main
from tests.crashes import PROVIDER
from tests.fake_judge import EARLIER, FIRST, KEY, LATER, NONE, titles_in

SECRET = f"\n\nMy token is ghp_{'aB3dE6gH9' * 4}."


def run(*arguments):
    return CliRunner().invoke(main, list(map(str, arguments)), catch_exceptions=False)


@pytest.fixture
def history(tmp_path, judge):
    def write(*reports):
        lines = (
            {"repo": PROVIDER, "number": n, "created_at": f"2024-01-0{n}", "state": "open"}
            | {"title": title, "body": body}
            for n, (title, body) in enumerate(reports, 1)
        )
        (path := tmp_path / "issues.jsonl").write_text("\n".join(map(json.dumps, lines)))
        return path

    return write


def test_check_replay_and_the_live_bot_send_the_same_bytes(
    github, judge, history, start_bot, tmp_path, monkeypatch
):
    earlier, later = ((title, body + SECRET) for title, body in (EARLIER, LATER))
    run("import", history(earlier))
    (file := tmp_path / "new.md").write_text("\n\n".join(later))
    checked = run("check", file, "--repo", PROVIDER, "--json")
    assert json.loads(checked.stdout)["labels"] == ["possible-duplicate"]
    assert f"chose {PROVIDER}#1" in checked.stderr

    monkeypatch.setenv("DATABASE_URL", f"sqlite:///{tmp_path}/replay.db")
    run("replay", history(earlier, later), "--predictions", tmp_path / "out", "--out", "-")
    last = json.loads((tmp_path / "out").read_text().splitlines()[-1])
    assert last["matches"][0]["verdict"] == "duplicate"

    monkeypatch.setenv("DATABASE_URL", f"sqlite:///{tmp_path}/live.db")
    bot, repo = start_bot(), github.create_repository(PROVIDER)
    for each in (earlier, later):
        repo.open_issue(*each)
        bot.run()
    assert judge.bodies == [judge.bodies[0]] * 3


def test_replay_tells_its_cost_keeps_to_a_limit_and_goes_on_where_it_stopped(judge, history):
    path = history(EARLIER, *((f"{LATER[0]} {n}", LATER[1]) for n in range(5)))
    assert "Left out by --judge-limit: 5." in run("replay", path, "--judge-limit", 0).stderr
    assert "Requests to the judge: 1," in run("replay", path, "--judge-limit", 1).stderr
    assert [titles_in(each)[0] for each in judge.questions] == [f"{LATER[0]} 4"]

    judge.fault = 503
    result = run("replay", path)
    assert (result.exit_code, len(judge.bodies)) == (0, 4)
    assert "the offline verdict stands for 3, as its server answered 503" in result.stderr
    judge.fault = None
    assert "Answered before: 1." in run("replay", path).stderr
    assert len(judge.bodies) == 8


def test_replay_obeys_a_config_that_opts_out(judge, history, tmp_path):
    (config := tmp_path / "config.yml").write_text("judge: false")
    result = run("replay", history(EARLIER, LATER), "--config", config)
    assert ("The judge is not asked" in result.stderr, judge.bodies) == (True, [])


def test_the_backlog_lists_a_judged_repeat_and_points_no_other_issue_through_it(judge, history):
    third = ("Bucket tags vanish when versioning is on", LATER[1])
    second = {"candidate": 2, "probability": 0.9, "quotes": ["versioning"] * 2}
    judge.answer = lambda question: second if titles_in(question)[0] == third[0] else FIRST
    run("import", history(EARLIER, LATER, third))
    result = run("backlog", PROVIDER, "--json")
    assert "Requests to the judge: 2," in result.stderr
    found = {
        each["issue"]: each["original"] for each in map(json.loads, result.stdout.splitlines())
    }
    assert found == {f"{PROVIDER}#2": f"{PROVIDER}#1", f"{PROVIDER}#3": f"{PROVIDER}#2"}


def _able(question):
    for number, word in ((2, "bucket"), (3, "users")):
        if word in question.partition("## Candidate")[0]:
            return {"candidate": number, "probability": 0.9, "quotes": [word, word]}
    return NONE


@pytest.mark.parametrize(
    ("answer", "fault", "said"),
    [
        (_able, None, "ok       stand-in: 4 of 4 known cases right"),
        (NONE, None, "warning  stand-in is too weak to trust: 2 of 4"),
        ("Sure! Here is", None, "warning  stand-in is too weak to trust: 0 of 4"),
        (NONE, 401, "problem  stand-in: its server answered 401: check TFTRIAGE_JUDGE_KEY"),
    ],
)
def test_doctor_tries_the_model(judge, answer, fault, said):
    judge.answer, judge.fault = answer, fault
    output = run("doctor").output
    assert said in output
    assert KEY not in output
