import gc
import os
import socket

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

from tests.fake_github import FakeGitHub

pytest_plugins = [
    "tests.contract.plugin",
    "tests.databases",
    "tests.fake_judge",
    "tests.inline_bot",
]

gc.set_threshold(50_000)  # By default, collecting takes a sixth of the time.

settings.register_profile(
    "seeded",
    derandomize=True,
    max_examples=60,
    database=None,
    deadline=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")
# Even when seeded, it draws literals from whichever of our modules are loaded, so the examples
# would change with the order of the tests and with any edit. No setting turns that off.
providers.is_local_module_file = lambda _path: False


def pytest_make_parametrize_id(val, argname):
    """An archive holds the time it was made, and parallel workers must agree on each test's id."""
    return argname if isinstance(val, bytes) else None


@pytest.fixture(scope="session")
def dead_url():
    """A loopback port that the tests hold, and on which nothing listens."""
    with socket.socket() as held:
        held.bind(("127.0.0.1", 0))
        yield f"http://127.0.0.1:{held.getsockname()[1]}"


@pytest.fixture(autouse=True)
def isolated_settings(monkeypatch, tmp_path, dead_url):
    """No test sees the developer's credentials, database or the real GitHub."""
    for name in list(os.environ):
        if name.startswith(("GITHUB_", "TFTRIAGE_")):
            monkeypatch.delenv(name)
    monkeypatch.setenv("GITHUB_API_URL", dead_url)
    monkeypatch.setenv("DATABASE_URL", f"sqlite:///{tmp_path}/tftriage.db")
    monkeypatch.setenv("TFTRIAGE_SEMANTIC", "false")


@pytest.fixture
def github(monkeypatch, isolated_settings):
    """The fake GitHub, which GITHUB_API_URL names. Credentials are for the test to ask it for."""
    with FakeGitHub() as fake:
        monkeypatch.setenv("GITHUB_API_URL", fake.url)
        yield fake
