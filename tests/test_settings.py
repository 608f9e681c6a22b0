import pytest

from bot.errors import BadInputError
from bot.settings import Settings

PEM = "-----BEGIN KEY-----\nabc\n-----END KEY-----"


@pytest.mark.parametrize(
    ("api", "web"),
    [
        ("", "https://github.com"),
        ("https://git.example.com/api/v3/", "https://git.example.com"),
        ("https://api.acme.ghe.com", "https://acme.ghe.com"),
    ],
)
def test_the_site_follows_from_the_api(api, web):
    assert Settings({"GITHUB_API_URL": api}).web_url == web


@pytest.mark.parametrize("scheme", ["postgres", "postgresql"])
def test_both_spellings_of_postgresql_work(scheme):
    url = Settings({"DATABASE_URL": f"{scheme}://bot@db/bot"}).database_url
    assert url == "postgresql+psycopg://bot@db/bot"


def test_the_key_may_be_text_one_line_or_a_path(tmp_path):
    (tmp_path / "key.pem").write_text(PEM)
    for key in (PEM, PEM.replace("\n", "\\n"), str(tmp_path / "key.pem")):
        credentials = Settings({"GITHUB_APP_ID": "1", "GITHUB_APP_PRIVATE_KEY": key}).credentials
        assert credentials.private_key == PEM
        assert "abc" not in repr(credentials)


@pytest.mark.parametrize(
    ("name", "value", "setting"),
    [
        ("PORT", "http", "port"),
        ("PORT", "70000", "port"),
        ("DATABASE_URL", "mysql://db/bot", "database_url"),
        ("DATABASE_URL", "sqlite:///:memory:", "database_url"),
        ("GITHUB_API_URL", "github.com", "api_url"),
        ("GITHUB_API_URL", "http://[", "api_url"),
        ("GITHUB_API_URL", "https://git.example.com:api/v3", "api_url"),
        ("GITHUB_APP_ID", "1", "credentials"),
        ("TFTRIAGE_SEMANTIC", "maybe", "semantic"),
    ],
)
def test_a_wrong_setting_is_named(name, value, setting):
    with pytest.raises(BadInputError, match=name):
        getattr(Settings({name: value}), setting)


def test_a_wrong_setting_stops_only_what_reads_it(monkeypatch):
    monkeypatch.setenv("PORT", "http")
    monkeypatch.setenv("TFTRIAGE_PROXIES", " 2\n")
    monkeypatch.setenv("TFTRIAGE_WRITES_PER_HOUR", " ")
    settings = Settings()
    assert (settings.proxies, settings.writes_per_hour) == (2, 480)
    with pytest.raises(BadInputError, match="PORT must be a whole number from 1 to 65535, not 'h"):
        _ = settings.port


def test_a_given_environment_hides_the_process_own(monkeypatch):
    monkeypatch.setenv("GITHUB_TOKEN", "abc")
    assert Settings().has_credentials
    assert not Settings({}).has_credentials


def test_the_judge_needs_an_address_and_a_model():
    address = {"TFTRIAGE_JUDGE_URL": "http://127.0.0.1:8080/v1/"}
    assert Settings({"TFTRIAGE_JUDGE_MODEL": "m"}).judge is None
    judge = Settings(address | {"TFTRIAGE_JUDGE_MODEL": "m"}).judge
    assert (judge.url, judge.model, judge.key) == ("http://127.0.0.1:8080/v1", "m", None)
    with pytest.raises(BadInputError, match="TFTRIAGE_JUDGE_MODEL"):
        _ = Settings(address).judge


def test_no_secret_is_shown():
    names = ["GITHUB_TOKEN", "GITHUB_WEBHOOK_SECRET", "GITHUB_APP_PRIVATE_KEY", "DATABASE_URL"]
    given = dict.fromkeys([*names, "TFTRIAGE_PASSWORD", "TFTRIAGE_JUDGE_KEY"], "hunter2")
    given |= {"TFTRIAGE_JUDGE_URL": "http://me:hunter2@127.0.0.1", "TFTRIAGE_JUDGE_MODEL": "m"}
    settings = Settings(given)
    assert "hunter2" not in f"{settings} {settings!r} {settings.judge}"
    with pytest.raises(BadInputError, match=r"^TFTRIAGE_JUDGE_KEY must be one line[\w ]*$"):
        _ = Settings(given | {"TFTRIAGE_JUDGE_KEY": "hunter2\nmore"}).judge
