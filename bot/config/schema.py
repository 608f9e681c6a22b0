"""Every setting, with its default. The descriptions reach editors through the JSON Schema."""

from typing import Literal, Self

from pydantic import Field, model_validator

from bot.config.fields import (
    Component,
    Label,
    RepositoryName,
    RepositoryPath,
    VersionRange,
    YamlPaths,
)
from bot.config.messages import Messages
from bot.extract.commands import CommandName
from bot.values.components import component_of
from bot.values.matches import CUTOFFS, Cutoffs
from bot.yamlfile import StrictModel

MAX_ALSO_SEARCH = 5  # Each one is synced, and has an index in memory.
MAX_DAYS = 36_500


class Reply(StrictModel):
    """The one comment on a new issue."""

    enabled: bool = True
    max_matches: int = Field(default=3, ge=0, le=3, description="How many matches to list.")
    related: bool = Field(default=True, description="Also list matches that are only related.")
    workarounds: bool = Field(default=True, description="Pass on a match's workaround.")
    changelog: bool = Field(
        default=True, description="Quote a later release's entry that answers the report."
    )
    routing: bool = Field(
        default=True, description="Say so when the crash is in another project's code."
    )
    secrets: bool = Field(default=True, description="Warn when a credential was shared.")
    ask_for_missing: bool = Field(
        default=False, description="Ask for a crash's missing version or trace."
    )


class CutoffSettings(StrictModel):
    """The probability that a match needs for each verdict. Higher is quieter."""

    duplicate: float = Field(
        default=CUTOFFS.duplicate, gt=0, le=1, description="It also needs more than wording."
    )
    related: float = Field(default=CUTOFFS.related, gt=0, le=1, description="To be shown at all.")

    @property
    def values(self) -> Cutoffs:
        return Cutoffs(self.duplicate, self.related)


class LabelRule(StrictModel):
    """Adds `label` when all the rule's conditions hold."""

    label: Label
    component: Component | None = Field(
        default=None, description="The crash is in this component's code."
    )
    resources: tuple[str, ...] = Field(
        default=(), description="An affected resource fits one of these patterns, such as aws_s3_*."
    )
    versions: dict[Component, VersionRange] = Field(
        default={},
        description="The reporter's version of each component is in its range, such as 4.x.",
    )
    panic: bool | None = Field(default=None, description="The report is, or is not, of a crash.")

    @model_validator(mode="after")
    def _has_a_condition(self) -> Self:
        if not (self.component or self.resources or self.versions or self.panic is not None):
            raise ValueError("a rule needs one of: component, resources, versions, panic")
        return self


class Labels(StrictModel):
    """The labels that the bot adds. Set one to null to turn it off."""

    enabled: bool = True
    crash: Label | None = "crash"
    duplicate: Label | None = "possible-duplicate"
    regression: Label | None = "possible-regression"
    bad_release: Label | None = Field(
        default=None, description="For the reports of a new fault that the newest release brought."
    )
    triage: Label | None = Field(
        default=None, description="Put on every new issue, and never removed."
    )
    remove_on_reply: tuple[Label, ...] = Field(
        default=(), description="Removed when the reporter answers, such as waiting-response."
    )
    rules: tuple[LabelRule, ...] = ()

    @model_validator(mode="after")
    def _names_are_names(self) -> Self:
        for key in ("crash", "duplicate", "regression", "bad_release", "triage"):
            if (getattr(self, key) or "").lower() in ("true", "false"):
                raise ValueError(f"{key} takes a label's name, or null to turn it off")
        return self


class Commands(StrictModel):
    """Slash commands in comments, for people with triage rights or more."""

    enabled: bool = True
    disabled: tuple[CommandName, ...] = Field(
        default=(), description="Commands to leave to another bot."
    )

    def allows(self, name: CommandName) -> bool:
        return self.enabled and name not in self.disabled


class Locking(StrictModel):
    """Locking threads that have been closed and quiet for long."""

    enabled: bool = Field(
        default=False, description="Sweep daily. `tftriage lock` works without this."
    )
    days: int = Field(default=30, ge=0, le=MAX_DAYS, description="How long both closed and quiet.")
    notice_days: int = Field(
        default=30, ge=0, le=MAX_DAYS, description="A thread due for this long is locked silently."
    )
    pull_requests: bool = Field(default=False, description="Lock pull requests too.")
    reason: Literal["resolved", "off-topic", "too heated", "spam"] | None = "resolved"
    only_labels: tuple[Label, ...] = Field(
        default=(), description="Lock only what has one of these."
    )
    except_labels: tuple[Label, ...] = ()
    except_milestones: tuple[str, ...] = Field(
        default=(), description="Titles, or patterns such as v6.*."
    )
    except_open_milestones: bool = Field(
        default=False,
        description="Spare a thread until its milestone is closed, and so its fix released.",
    )
    add_labels: tuple[Label, ...] = Field(default=(), description="Added on locking.")
    max_per_run: int = Field(default=500, ge=1, description="The most threads that one run locks.")
    unlock_reopened: bool = Field(default=True, description="Undo the bot's own lock on reopening.")


class History(StrictModel):
    """Learning from the repository's past."""

    sync: bool = Field(default=True, description="Import the past issues, and keep them current.")
    changelogs: tuple[RepositoryPath, ...] = Field(
        default=(), max_length=20, description="Paths. With none, every CHANGELOG*.md at the root."
    )


class Announcements(StrictModel):
    """Telling each fixed issue which release has its fix."""

    enabled: bool = False
    max_issues: int = Field(
        default=50, ge=1, description="The most issues to tell for one release."
    )


class Config(StrictModel):
    """The settings of tftriage for one repository: .github/tftriage.yml."""

    dry_run: bool = Field(default=False, description="Log what would be done, and write nothing.")
    opt_out_label: Label | None = Field(
        default="tftriage-ignore", description="Silences the bot on an issue."
    )
    component: Component | None = Field(
        default=None, description="What this repository builds, when its name does not say."
    )
    trackers: dict[Component, RepositoryName] = Field(
        default={}, description="Where to send each other component's crashes."
    )
    also_search: tuple[RepositoryName, ...] = Field(
        default=(), max_length=MAX_ALSO_SEARCH, description="Other public repositories to search."
    )
    linked_logs: bool = Field(
        default=True, description="Read the gists and attachments of a report."
    )
    source: bool = Field(
        default=False, description="Keep a clone, to name a crash's line and its probable fix."
    )
    judge: bool | None = Field(
        default=None,
        description="Let the operator's language model read the issues. Unset: only if public.",
    )
    issue_labeler: YamlPaths = Field(
        default=(), description="The path of a github/issue-labeler file, or a list of them."
    )
    issue_labeler_include_title: bool = Field(
        default=False, description="Search the title with it too."
    )
    writes_per_hour: int = Field(
        default=400, ge=1, description="The most writes to this repository."
    )
    reply: Reply = Reply()
    cutoffs: CutoffSettings = CutoffSettings()
    labels: Labels = Labels()
    commands: Commands = Commands()
    lock: Locking = Locking()
    history: History = History()
    announce_releases: Announcements = Announcements()
    messages: Messages = Messages()

    def component_in(self, repo: str | None) -> str | None:
        """What `repo` builds, and so whose version numbers its releases are. None for a module."""
        return self.component or (component_of(repo) if repo else None)
