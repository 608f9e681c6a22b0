"""The YAML form of a knowledge entry."""

import re
from pathlib import PurePath
from typing import Annotated, Any, Self

from pydantic import AfterValidator, BeforeValidator, ConfigDict, Field, model_validator

from bot import yamlfile
from bot.errors import BadInputError
from bot.values.entries import Entry
from bot.values.facts import CORE
from bot.values.issues import IssueRef
from bot.values.versions import read_version

MAX_PATTERN_CHARACTERS = 1000
MAX_LIST_ITEMS = 30
MAX_WORKAROUND_CHARACTERS = 4000


def _one_line(text: str) -> str:
    if not text.strip():
        raise ValueError("is empty")
    return " ".join(text.split())


def _issue(text: str) -> str:
    try:
        return str(IssueRef.parse(text))
    except BadInputError as error:
        raise ValueError(str(error)) from None


def _component(text: str) -> str:
    name = text.lower().rpartition("/")[2].removeprefix("terraform-provider-")
    if not re.fullmatch(r"[a-z0-9][a-z0-9_-]*", name):
        raise ValueError(f"{text!r} is not core, opentofu or a provider's name, such as aws")
    return CORE if name == "terraform" else name


def _version(text: str) -> str:
    if version := read_version(text):
        return version.text
    raise ValueError(f"{text!r} is not a version: write 1.2.3, or [1.2.3, 1.3.1] for several")


def _resource(text: str) -> str:
    if not re.fullmatch(r"(data\.)?[a-z][a-z0-9_-]*", text):
        raise ValueError(f"{text!r} is not a resource type, such as aws_instance")
    return text.removeprefix("data.")


def _address(text: str) -> str:
    if not re.fullmatch(r"https?://[^\s<>]+", text):
        raise ValueError(f"{text!r} is not an http(s) address")
    return text


def _listed(value: Any) -> Any:
    if value is None:
        return []
    return value if isinstance(value, list | dict) else [value]


_Line = Annotated[str, Field(max_length=MAX_PATTERN_CHARACTERS), AfterValidator(_one_line)]
_Version = Annotated[_Line, AfterValidator(_version)]
_Resource = Annotated[_Line, AfterValidator(_resource)]
_Address = Annotated[_Line, AfterValidator(_address)]
_ONE_OR_MORE = BeforeValidator(_listed, json_schema_input_type=str | list[str] | None)
_FEW = Field(max_length=MAX_LIST_ITEMS)


class MatchModel(yamlfile.StrictModel):
    """How to recognise the bug: at least one of `panic`, `frames`, `error` and `keywords`."""

    panic: _Line | None = Field(
        None, description="The panic's message, or a telling part of it. `...` stands for any text."
    )
    frames: Annotated[list[_Line], _FEW, _ONE_OR_MORE] = Field(
        [], description="Functions of the trace as `package.Function`, from the fault outwards."
    )
    error: _Line | None = Field(
        None, description="Text of the diagnostic's summary or detail. `...` stands for any text."
    )
    resources: Annotated[list[_Resource], _FEW, _ONE_OR_MORE] = Field(
        [], description="The resource types that the bug affects. A report needs one of them."
    )
    keywords: Annotated[list[_Line], _FEW, _ONE_OR_MORE] = Field(
        [], description="Whole words or phrases. A report needs all of them."
    )

    @model_validator(mode="after")
    def _recognises_something(self) -> Self:
        if not (self.panic or self.frames or self.error or self.keywords):
            raise ValueError("needs at least one of panic, frames, error and keywords")
        return self


class EntryModel(yamlfile.StrictModel):
    """One known bug, how to recognise it, and what to do about it."""

    model_config = ConfigDict(title="tftriage knowledge entry")

    title: _Line = Field(description="The bug, in one line.")
    issue: Annotated[_Line, AfterValidator(_issue)] = Field(
        description="The bug's first report, as owner/name#12 or its URL."
    )
    component: Annotated[_Line, AfterValidator(_component)] = Field(
        description="Whose bug it is, and whose versions: core, opentofu or a provider's name."
    )
    fixed_in: Annotated[list[_Version], _FEW, _ONE_OR_MORE] = Field(
        [], description="The release with the fix, or one for each release line."
    )
    introduced_in: _Version | None = Field(
        None, description="The first release with the bug. Older versions are not this bug."
    )
    match: MatchModel = Field(description="How to recognise the bug.")
    workaround: str | None = Field(
        None, max_length=MAX_WORKAROUND_CHARACTERS, description="What to do meanwhile, in Markdown."
    )
    sources: Annotated[list[_Address], _FEW, _ONE_OR_MORE] = Field(
        [], description="Addresses of the pages that confirm the fix and the workaround."
    )
    sample: str | None = Field(
        None, description="A report that the entry must match. Its first line is its title."
    )


def parse_entry(text: str, name: str) -> Entry:
    """The entry in the file called `name`, whose stem is its slug. Raises BadInputError."""
    model = yamlfile.parse(text, name, EntryModel)
    return Entry(
        slug=PurePath(name).stem,
        title=model.title,
        issue=IssueRef.parse(model.issue),
        component=model.component,
        fixed_in=tuple(model.fixed_in),
        introduced_in=model.introduced_in,
        panic=model.match.panic,
        frames=tuple(model.match.frames),
        error=model.match.error,
        resources=tuple(model.match.resources),
        keywords=tuple(model.match.keywords),
        workaround=(model.workaround or "").strip() or None,
        sources=tuple(model.sources),
        sample=(model.sample or "").strip() or None,
    )
