"""Whose code crashed, and where its bugs are reported when that is somewhere else."""

from dataclasses import dataclass

from bot.config import Config
from bot.plan import inert
from bot.plan.findings import Findings
from bot.values.components import family, tool_of
from bot.values.facts import CORE, OPENTOFU, TOOL_NAMES, Facts
from bot.values.issues import GITHUB

_TOOL_TRACKERS = {CORE: "hashicorp/terraform", OPENTOFU: "opentofu/opentofu"}
# A trace's import path names an owner too, but a reporter can write any: it is never used.
_PROVIDERS_BY_OWNER = {
    "hashicorp": (
        *("aws", "awscc", "azuread", "azurerm", "google", "helm", "kubernetes"),
        *("consul", "nomad", "tfe", "vault"),
        *("archive", "cloudinit", "dns", "external", "http", "local", "null", "random"),
        *("time", "tls"),
    ),
    "aliyun": ("alicloud",),
    "Azure": ("azapi",),
    "cloudflare": ("cloudflare",),
    "databricks": ("databricks",),
    "DataDog": ("datadog",),
    "digitalocean": ("digitalocean",),
    "grafana": ("grafana",),
    "hetznercloud": ("hcloud",),
    "integrations": ("github",),
    "oracle": ("oci",),
}


@dataclass(frozen=True, slots=True)
class Route:
    component: str
    tracker: str | None  # Its repository, when that is known.
    web_url: str = GITHUB


def route(findings: Findings, config: Config) -> Route | None:
    """None unless the repository is known, and every trace that names an owner names another."""
    if not findings.repo:
        return None
    owners = [owner for panic in findings.facts.panics if (owner := panic.component)]
    if not owners or any(_builds(findings.repo, config, owner) for owner in owners):
        return None
    if _may_be_the_sdks(findings.repo, findings.facts):
        return None
    # When a provider dies, core may fall over after it.
    owner = next((each for each in owners if each != CORE), tool_of(findings.facts))
    if tracker := config.trackers.get(owner):
        return Route(owner, tracker, findings.web_url)
    return Route(owner, _TOOL_TRACKERS.get(owner) or _usual_tracker(family(owner)))


def name_of(component: str) -> str:
    """In Markdown, for the middle of a sentence."""
    return TOOL_NAMES.get(component) or f"the {inert.code(component, 64)} provider"


def _usual_tracker(provider: str) -> str | None:
    owners = (owner for owner, providers in _PROVIDERS_BY_OWNER.items() if provider in providers)
    return next((f"{owner}/terraform-provider-{provider}" for owner in owners), None)


def _builds(repo: str, config: Config, component: str) -> bool:
    own = config.component_in(repo)
    if own is None:  # Such as acme/widget-provider. A module's name has no "provider" in it.
        return "provider" in repo.lower() and component in repo.lower()
    return family(own) == family(component)


def _may_be_the_sdks(repo: str, facts: Facts) -> bool:
    """The plugin libraries run inside providers, so their own crashes bear a provider's name."""
    in_library = any(panic.frames and not panic.frames[0].own for panic in facts.panics)
    return in_library and repo.rpartition("/")[2].lower().startswith("terraform-plugin-")
