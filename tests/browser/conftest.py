"""Chromium, and a real `tftriage web` with a hostile history, on loopback."""

import os
import shutil
from dataclasses import replace

import pytest
from playwright.sync_api import expect, sync_playwright

from bot.errors import TriageError
from bot.pipeline.services import Services
from bot.settings import Settings
from bot.values.decisions import STOPPED, Reply
from tests.browser.visitor import PASSWORD, Visitor
from tests.crashes import crash
from tests.fake_github import FakeGitHub
from tests.histories import HOSTILE, hostile_decision, reported, store_history
from tests.inline_bot import InlineBot
from tests.processes import Deployment

# Without these, Chromium calls its makers.
QUIET = [
    "--disable-gpu",
    "--disable-quic",
    "--no-first-run",
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-sync",
]

expect.set_options(timeout=30_000)  # As for every other wait; its own 5 s need an idle machine.


@pytest.fixture(scope="package")
def browser():
    path = next(filter(None, map(shutil.which, ("chromium", "chromium-browser"))), None)
    if not path:
        (pytest.fail if os.environ.get("CI") else pytest.skip)("chromium is not on PATH")
    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=path, args=QUIET)
        yield browser
        browser.close()


@pytest.fixture(scope="package")
def server(browser, tmp_path_factory):
    settings = {"TFTRIAGE_PASSWORD": PASSWORD, "TFTRIAGE_CHECK_PAGE": "true"}
    folder = tmp_path_factory.mktemp("server")
    with FakeGitHub() as github, Deployment(github, folder, **settings) as deployment:
        with Services.open(Settings(deployment.environment), embed=False) as services:
            body = crash("Gadget").replace("runtime error: invalid memory", HOSTILE)
            records = store_history(
                services,
                reported("Widget", *range(0, 600, 30)),
                [(days, HOSTILE, body, "closed") for days in (1, 2, 3)],
                reported("Sprocket", 400),
            )
            stopped = {"notes": (HOSTILE, STOPPED + HOSTILE), "undone": (HOSTILE,)}
            reply = Reply(HOSTILE, "standing", 1)
            records.decisions.add(
                replace(hostile_decision(2), reply=reply, searched=True, **stopped)
            )
        deployment.start("web")
        github.webhooks.send_to(None)
        github.clock.simulate()
        yield deployment


class Bot(InlineBot):
    def run_until_it_fails(self, *, keep=False):
        """With `keep`, the job stays to be tried again."""
        with pytest.raises(TriageError):
            self.run()
        if not keep:
            self.queued.clear()
            self.miss_webhooks()


@pytest.fixture
def bot(server):
    """Works in the server's database, when a test says so."""
    with Services.open(
        Settings(server.environment), embed=False, clock=server.github.clock
    ) as services:
        yield Bot(server.github, services)


@pytest.fixture
def visit(browser, server):
    """Opens a page. A test fails if the console complains or a request goes anywhere else."""
    visitors = []

    def visit(address, **options):
        visitors.append(Visitor(browser, f"http://127.0.0.1:{server.port}", **options))
        visitors[-1].page.goto(address)
        return visitors[-1].page

    yield visit
    for visitor in visitors:
        visitor.page.context.close()
    assert [complaint for visitor in visitors for complaint in visitor.complaints] == []
