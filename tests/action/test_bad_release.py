from bot.insights.board import build_board
from bot.pages.render import Pages
from bot.pipeline.services import Services
from bot.settings import Settings
from tests.crashes import crash
from tests.pages.reading import words


def test_the_third_reporter_has_the_release_flagged_and_all_reports_labelled(repo, runner):
    repo.write_file(".github/tftriage.yml", "labels: {bad_release: bad-release}")
    old = repo.open_issue("Routers crash", crash("Router", "2.0.0"))
    reports = [repo.open_issue("Crash", crash("Gateway", "2.0.0"), author=who) for who in "ab"]
    assert "bad release" not in runner.schedule().summary

    repo.github.clock.advance(days=2)
    reports.append(repo.open_issue("Crash", crash("Gateway", "2.0.0"), author="c"))
    summary = runner.event().summary
    assert "### 2.0.0 may be a bad release\n\n3 people report" in summary
    assert "in widget.expandGateway`. Reports: #2, #3, #4." in summary
    assert ["bad-release" in each.labels for each in (old, *reports)] == [False, True, True, True]

    for each in reports[:2]:
        each.unlabel("bad-release")
    assert runner.event().status == runner.schedule().status == 0
    assert ["bad-release" in each.labels for each in reports] == [False, False, True]

    settings = Settings({"DATABASE_URL": f"sqlite:///{runner.cache}"})
    with Services.open(settings, clock=repo.github.clock, embed=False) as services:
        board = build_board(services, services.store.repositories.require(repo.name))
    page = words(Pages(settings.web_url).board(board, live=False))
    assert "2.0.0 may be a bad release 3 people report" in page
    assert "widget.expandGateway #2, #3, #4" in page
