from threading import Event

import pytest

from bot.web import backlogs
from tests.crashes import PROVIDER
from tests.histories import reported, store_history
from tests.pages.reading import words


@pytest.fixture(autouse=True)
def password(monkeypatch):
    monkeypatch.setenv("TFTRIAGE_PASSWORD", "secret")


def test_a_slow_backlog_is_made_in_the_background_and_kept(monkeypatch, services, client):
    may_go_on, build, builds = Event(), backlogs.build_backlog, []

    def held(*arguments, **options):
        builds.append(may_go_on.wait(60))
        return build(*arguments, **options)

    def page(patience):
        monkeypatch.setattr(backlogs, "PATIENCE", patience)
        return words(client.get(f"/backlog/{PROVIDER}", auth=("", "secret")).text)

    monkeypatch.setattr(backlogs, "build_backlog", held)
    store_history(services, reported("Widget", 1, 2))
    assert client.get(f"/backlog/{PROVIDER}").status_code == 401
    assert "This page reloads by itself" in page(0)
    may_go_on.set()
    assert "#2 Widget crashes Repeated Same as #1" in page(60)
    assert "#2 Widget crashes Repeated Same as #1" in page(0)
    assert builds == [True]

    may_go_on.clear()
    store_history(services, reported("Widget", 0, 1, 2))
    assert "A newer list is being made" in page(0)
    may_go_on.set()
    assert "#3 Widget crashes Repeated Same as #1" in page(60)
