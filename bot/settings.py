"""The settings of a process, read from its environment. A repository's own are in `bot.config`."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Any
from urllib.parse import urlsplit

from platformdirs import user_data_path
from pydantic import (
    AfterValidator,
    Field,
    ValidationError,
    ValidationInfo,
    ValidatorFunctionWrapHandler,
    field_validator,
)
from pydantic_core import PydanticUseDefault
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.errors import BadInputError

GITHUB_API = "https://api.github.com"


@dataclass(frozen=True)
class Credentials:
    """How to reach GitHub: as an App (`app_id` and `private_key`), or with `token`."""

    api_url: str
    app_id: str | None = None
    private_key: str | None = field(default=None, repr=False)  # PEM text.
    token: str | None = field(default=None, repr=False)


@dataclass(frozen=True)
class JudgeEndpoint:
    """A Chat Completions API. `url` is its base address, without a closing slash."""

    url: str = field(repr=False)  # It may hold a password.
    model: str
    key: str | None = field(repr=False)
    timeout: int  # Seconds.


def _web_address(url: str) -> str:
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https") or not parts.hostname or parts.port == 0:
        raise ValueError
    return url.rstrip("/")


def _database(url: str) -> str:
    scheme, _, rest = url.partition("://")
    if scheme in ("postgres", "postgresql", "postgresql+psycopg"):
        return f"postgresql+psycopg://{rest}"
    if scheme != "sqlite" or not rest.startswith("/") or rest in ("/", "/:memory:"):
        raise ValueError
    return url


def _number(name: str, default: int, least: int = 1, most: int = 10**9) -> Any:
    expected = f"a whole number from {least} to {most}"
    return Field(default, alias=name, ge=least, le=most, description=expected)


def _switch(name: str, default: bool) -> Any:
    return Field(default, alias=name, description="true or false")


def _private(name: str, default: str | None = None, **checks: Any) -> Any:
    """A setting that may hold a secret: no repr or error shows it."""
    return Field(default, alias=name, repr=False, **checks)


WebAddress = Annotated[str, AfterValidator(_web_address)]


class Settings(BaseSettings):
    """A wrong setting raises BadInputError when it is read, so a command needs only its own.

    A field's description completes the error "NAME must be …". A blank setting is not set.
    """

    model_config = SettingsConfigDict(case_sensitive=True, frozen=True, validate_default=False)

    api_url: WebAddress = _private(
        "GITHUB_API_URL", GITHUB_API, description=f"an http(s) address, such as {GITHUB_API}"
    )
    app_id: str | None = Field(None, alias="GITHUB_APP_ID")
    app_key: str | None = _private("GITHUB_APP_PRIVATE_KEY")
    token: str | None = _private("GITHUB_TOKEN")
    optional_webhook_secret: str | None = _private("GITHUB_WEBHOOK_SECRET")
    database_url: Annotated[str, AfterValidator(_database)] = Field(
        default_factory=lambda: f"sqlite:///{user_data_path('tftriage') / 'tftriage.db'}",
        alias="DATABASE_URL",
        repr=False,
        description="sqlite:///FILE or postgresql://USER@HOST/NAME",
    )
    host: str = Field("127.0.0.1", alias="HOST")
    port: int = _number("PORT", 8000, most=65535)
    # For one installation. GitHub allows 500 content-creating requests an hour.
    writes_per_hour: int = _number("TFTRIAGE_WRITES_PER_HOUR", 480)
    # Whether to use the embedding model where it is installed.
    semantic: bool = _switch("TFTRIAGE_SEMANTIC", default=True)
    # For the live board and the decision log, which are off without one.
    password: str | None = _private("TFTRIAGE_PASSWORD")
    check_page: bool = _switch("TFTRIAGE_CHECK_PAGE", default=False)
    # How many proxies in front of the server add to X-Forwarded-For.
    proxies: int = _number("TFTRIAGE_PROXIES", 0, least=0, most=10)
    source_folder: Path | None = Field(None, alias="TFTRIAGE_SOURCE_DIR")
    source_megabytes: int = _number("TFTRIAGE_SOURCE_MB", 1000)  # For each clone.
    judge_url: WebAddress | None = _private(
        "TFTRIAGE_JUDGE_URL", description="an http(s) address, such as http://127.0.0.1:8080/v1"
    )
    judge_model: str | None = Field(None, alias="TFTRIAGE_JUDGE_MODEL")
    judge_key: str | None = _private(  # An HTTP client would repeat any other in its error.
        "TFTRIAGE_JUDGE_KEY", pattern=r"^[ -~]+$", description="one line of ASCII characters"
    )
    judge_timeout: int = _number("TFTRIAGE_JUDGE_TIMEOUT", 30, most=600)  # Seconds.
    judge_per_day: int = _number("TFTRIAGE_JUDGE_PER_DAY", 200, least=0)

    def __init__(self, environment: Mapping[str, str] | None = None) -> None:
        """`environment` stands in for the process's own."""
        given: dict[str, Any] = {}
        if environment is not None:
            names = (str(one.alias) for one in type(self).model_fields.values())
            given = {name: environment.get(name, "") for name in names}
        super().__init__(**given)

    @field_validator("*", mode="wrap")
    @classmethod
    def _value_or_error(
        cls, text: str, validate: ValidatorFunctionWrapHandler, info: ValidationInfo
    ) -> Any:
        if not (text := text.strip()):
            raise PydanticUseDefault
        try:
            return validate(text)
        except ValidationError:
            setting = cls.model_fields[str(info.field_name)]
            shown = f", not {text!r}" if setting.repr else ""
            return BadInputError(f"{setting.alias} must be {setting.description}{shown}")

    if not TYPE_CHECKING:  # mypy would let any misspelt setting pass.

        def __getattribute__(self, name: str) -> Any:
            value = super().__getattribute__(name)
            if isinstance(value, BadInputError):
                raise BadInputError(*value.args)
            return value

    @property
    def web_url(self) -> str:
        """Where people browse the GitHub that `api_url` names."""
        parts = urlsplit(self.api_url)
        host = parts.netloc if parts.path else parts.netloc.removeprefix("api.")
        return f"{parts.scheme}://{host}"

    @property
    def clones_folder(self) -> Path:
        """Beside a SQLite database, so that two databases never share one."""
        if self.source_folder:
            return self.source_folder.expanduser()
        scheme, _, file = self.database_url.partition(":///")
        return (
            Path(f"{file}.source") if scheme == "sqlite" else user_data_path("tftriage") / "source"
        )

    @property
    def has_credentials(self) -> bool:
        return bool(self.app_id or self.app_key or self.token)

    @property
    def credentials(self) -> Credentials:
        if self.app_id and self.app_key:
            return Credentials(self.api_url, self.app_id, _pem_text(self.app_key))
        if self.app_id or self.app_key:
            raise BadInputError("set both GITHUB_APP_ID and GITHUB_APP_PRIVATE_KEY, or neither")
        if self.token:
            return Credentials(self.api_url, token=self.token)
        raise BadInputError(
            "no GitHub credentials: set GITHUB_APP_ID and GITHUB_APP_PRIVATE_KEY, or GITHUB_TOKEN"
        )

    @property
    def webhook_secret(self) -> str:
        if self.optional_webhook_secret:
            return self.optional_webhook_secret
        raise BadInputError(
            "GITHUB_WEBHOOK_SECRET is not set: unsigned webhooks are never accepted"
        )

    @property
    def judge(self) -> JudgeEndpoint | None:
        if not self.judge_url:
            return None
        if not self.judge_model:
            raise BadInputError("TFTRIAGE_JUDGE_URL is set, so TFTRIAGE_JUDGE_MODEL must be too")
        return JudgeEndpoint(self.judge_url, self.judge_model, self.judge_key, self.judge_timeout)


def _pem_text(key: str) -> str:
    if "-----BEGIN" in key:
        return key.replace("\\n", "\n")  # Hosts that allow one line a setting keep it escaped.
    try:
        return Path(key).expanduser().read_text(encoding="ascii")
    except (OSError, ValueError):
        # The value may be a mangled key, so neither it nor the cause is repeated.
        raise BadInputError(
            "GITHUB_APP_PRIVATE_KEY is neither PEM text nor the path of a readable PEM file"
        ) from None
