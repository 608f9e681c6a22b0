"""The programs that have bugs: the two tools, their fork, and providers with their families."""

from bot.values.facts import CORE, OPENTOFU, Facts, provider_of
from bot.values.versions import Version, read_version

FORKED_IN = (1, 6)  # From this release line on, Terraform and OpenTofu number different code.

# People reproduce all manner of bugs with these providers' resources.
_STAND_INS = frozenset({"null", "terraform", "random", "local", "template", "time"})


def component_of(repo: str) -> str | None:
    """The component that a repository builds, going by its name; None for a module or a tool."""
    name = repo.rpartition("/")[2].lower()
    if name.startswith("terraform-provider-"):
        return name.removeprefix("terraform-provider-")
    return {"terraform": CORE, "opentofu": OPENTOFU}.get(name)


def family(component: str) -> str:
    """One name for shared code: OpenTofu forks Terraform, and `google-beta` is `google`."""
    return CORE if component == OPENTOFU else component.removesuffix("-beta")


def tool_of(facts: Facts) -> str:
    return OPENTOFU if facts.tool == "opentofu" else CORE


def running_version(facts: Facts, component: str | None) -> Version | None:
    """The reporter's version of `component`. `google` and `google-beta` are released together."""
    if not component:
        return None
    twin = component.removesuffix("-beta") if component.endswith("-beta") else f"{component}-beta"
    return read_version(facts.version_of(component) or facts.providers.get(twin))


def is_other_tool(facts: Facts, component: str | None) -> bool:
    """Whether `component` is Terraform and the reporter runs OpenTofu, or the reverse."""
    return (component, facts.tool) in ((CORE, "opentofu"), (OPENTOFU, "terraform"))


def version_run(facts: Facts, component: str | None) -> str | None:
    """The reporter's version of `component`. OpenTofu's numbers are not Terraform's."""
    version = None if is_other_tool(facts, component) else running_version(facts, component)
    return version.text if version else None


def main_resources(facts: Facts) -> tuple[str, ...]:
    """What a report is about, rather than all that its configuration holds."""
    resources = facts.affected_resources or facts.resources[:1]
    return tuple(each for each in resources if provider_of(each) not in _STAND_INS)
