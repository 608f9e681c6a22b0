"""The kept clone, from the config to the reply, against git's HTTP backend on loopback."""

import base64

import pytest
from click.testing import CliRunner

from bot.cli.forget import forget_command
from bot.extract import extract_facts
from bot.insights.backlog import build_backlog
from bot.insights.board import build_board
from bot.pages.render import Pages
from bot.pipeline import clones
from bot.pipeline.triage.crash_sites import stored_sources
from bot.source import SourceError, read_source
from bot.source.kept import KeptClone, Remote
from bot.values.jobs import Job
from tests.clones import BUGGY, GUARDED, GitServer, History
from tests.crashes import PROVIDER, crash

FACTS = extract_facts(crash("Gateway"))


@pytest.fixture
def server(tmp_path):
    with GitServer(History(tmp_path / "origin")) as server:
        yield server


@pytest.fixture
def remote(server):
    return Remote(f"{server.url}/{PROVIDER}.git", lambda: "the-token")


def test_blobs_come_in_batches_and_the_token_is_not_kept(server, remote, tmp_path):
    for patch in range(4, 12):
        server.history.commit("Edit", f"{BUGGY} // {patch}", f"v1.2.{patch}")
    server.history.commit("Fix", GUARDED, "v1.3.0")
    kept = KeptClone(tmp_path / "kept", 10**7)
    kept.refresh(remote, 60)
    assert kept.problem is None
    with pytest.raises(SourceError, match="lacks files' contents"):
        read_source(kept.open(PROVIDER, None), FACTS)
    assert read_source(kept.open(PROVIDER, remote), FACTS).fixed_in == ("1.3.0",)
    assert read_source(kept.open(PROVIDER, None), FACTS).fixed_in == ("1.3.0",)
    assert server.fetches == 3  # The clone, the crashed file, and its later versions.
    login = base64.b64encode(b"x-access-token:the-token")
    assert server.logins == {f"Basic {login.decode()}"}
    stored = b"".join(file.read_bytes() for file in kept.home.rglob("*") if file.is_file())
    assert not any(secret in stored for secret in (b"the-token", login, server.url.encode()))


@pytest.mark.parametrize(
    ("most", "stalled", "cause"), [(99, False, "outgrew"), (1e7, True, "long")]
)
def test_a_clone_over_a_cap_leaves_only_the_reason(server, remote, tmp_path, most, stalled, cause):
    kept, server.stalled = KeptClone(tmp_path / "kept", most), stalled
    kept.refresh(remote, 0.5 if stalled else 60)
    assert cause in kept.problem
    assert kept.open(PROVIDER, remote) is None
    assert {each.name for each in kept.home.iterdir()} == {"lock", "outcome"}


def test_from_the_setting_to_the_reply_and_to_forget(github, inline_bot, server, monkeypatch):
    monkeypatch.setattr(clones, "Remote", lambda _, token: Remote(f"{server.url}/a.git", token))
    monkeypatch.setattr(clones, "REPLY_SECONDS", 120)
    repo = github.create_repository(PROVIDER)
    repo.write_file(".github/tftriage.yml", "source: true\n")
    issue = repo.open_issue("Crash on apply", crash("Gateway"))
    inline_bot.run()
    records, look = inline_bot.records(repo), Job("triage", repo.name, number=issue.number)
    assert "the source was not read: there is no clone yet" in records.decisions.latest(1)[0].notes
    inline_bot.run(look)
    assert not issue.comments  # A permalink alone is no reason.
    (decision,) = records.decisions.latest(1)
    assert decision.source, decision.notes
    assert stored_sources(records)[issue.number].tag == "v1.2.3"
    assert None not in server.logins

    server.history.commit("Fix", GUARDED)
    inline_bot.run(Job("clone", repo.name))
    inline_bot.run(look)
    assert "No release is known to have that commit yet" in issue.comments[0].body

    server.history.git("tag", "v1.2.4")
    repo.publish_release("v1.2.4")
    monkeypatch.setattr(clones, "REPLY_SECONDS", 0)
    inline_bot.run()
    assert "took too long" in "".join(records.decisions.latest(1)[0].notes)
    monkeypatch.setattr(clones, "REPLY_SECONDS", 120)
    github.clock.advance(days=1)
    inline_bot.run(Job("survey"))
    (reply,) = issue.comments
    assert "**try 1.2.4 or later**" in reply.body
    board = Pages(github.url).board(build_board(inline_bot.services, records), live=False)
    assert "gateway.go#L52" in board
    assert "released in 1.2.4" in board

    (finding,) = build_backlog(inline_bot.services, records).findings
    assert finding.fixed_in == ("1.2.4",)

    monkeypatch.setattr(clones, "REPLY_SECONDS", 0)
    inline_bot.run(look)
    assert issue.comments == [reply]
    assert any("took too long" in note for note in records.decisions.latest(1)[0].notes)

    folder = inline_bot.services.settings.clones_folder
    assert any(folder.iterdir())
    assert CliRunner().invoke(forget_command, [repo.name]).exit_code == 0
    assert not any(folder.iterdir())
