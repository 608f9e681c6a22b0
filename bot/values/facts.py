"""What a report states: versions, panics, diagnostics and resources."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Any, Literal

Tool = Literal["terraform", "opentofu"]
Kind = Literal["bug", "request", "question"]

# A component is one of these two, or a provider's name. A panic in either tool is in CORE;
# OPENTOFU marks a bug whose version numbers are OpenTofu's.
CORE = "core"
OPENTOFU = "opentofu"

# How a tool is written, given as a `Tool` or as a component.
TOOL_NAMES = {"terraform": "Terraform", CORE: "Terraform", OPENTOFU: "OpenTofu"}


def provider_of(resource: str) -> str:
    """`aws` for `aws_instance`."""
    return resource.partition("_")[0]


@dataclass(frozen=True, slots=True)
class Frame:
    """One call in a Go stack."""

    function: str  # `package.Function`, without closure suffixes.
    own: bool = False  # The crashed program's code, not a library's or the runtime's.
    file: str | None = None  # Without directories.
    line: int | None = None


@dataclass(frozen=True, slots=True)
class Panic:
    """A Go crash. Frames run from the fault outwards, without the panic machinery above it."""

    message: str | None
    component: str | None
    culprit: str | None
    frames: tuple[Frame, ...]
    signature: str
    instruction: str | None = None  # The `pc=` of a fault's signal: one spot in one build.
    # The culprit's import path, which ends in its file's directories. Here and not in each frame,
    # as an index holds many more frames than panics.
    package: str | None = None

    def as_json(self) -> dict[str, Any]:
        return {
            "message": self.message,
            "component": self.component,
            "culprit": self.culprit,
            "frames": [frame.function for frame in self.frames],
            "signature": self.signature,
        }


@dataclass(frozen=True, slots=True)
class Diagnostic:
    """An `Error:` block."""

    summary: str
    detail: str = ""  # Unwrapped, without the source excerpt.
    resource: str | None = None  # The type, such as `aws_instance`.
    attribute: str | None = None

    def as_json(self) -> dict[str, Any]:
        return {
            "summary": self.summary,
            "detail": self.detail,
            "resource": self.resource,
            "attribute": self.attribute,
        }


@dataclass(frozen=True, slots=True)
class Change:
    """An attribute of an existing resource that a plan changes."""

    resource: str | None
    attribute: str
    replaces: bool = False


@dataclass(frozen=True, slots=True)
class Facts:
    """Everything read from one report. Unknown is None or empty, never a guess."""

    tool: Tool | None = None
    core_version: str | None = None
    providers: Mapping[str, str] = field(default_factory=dict)
    panics: tuple[Panic, ...] = ()
    errors: tuple[Diagnostic, ...] = ()
    resources: tuple[str, ...] = ()
    affected_resources: tuple[str, ...] = ()  # Those under the form's "Affected Resource(s)".
    crashed: bool = False  # A panic, a crash banner or a filled-in crash field, trace or not.
    kind: Kind | None = None  # None when the report does not show which.
    changes: tuple[Change, ...] = ()

    def version_of(self, component: str) -> str | None:
        """The version of `component` that the reporter ran."""
        return self.core_version if component in (CORE, OPENTOFU) else self.providers.get(component)

    def as_json(self) -> dict[str, Any]:
        return {
            "tool": self.tool,
            "core_version": self.core_version,
            "providers": dict(self.providers),
            "panics": [panic.as_json() for panic in self.panics],
            "errors": [error.as_json() for error in self.errors],
            "resources": list(self.resources),
            "affected_resources": list(self.affected_resources),
            "crashed": self.crashed,
        }
