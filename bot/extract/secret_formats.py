"""Credentials that their format, or the syntax around them, gives away.

Vendors' token formats come from detect-secrets. Only its patterns are used, never its checks over
the network. The rules here add what it lacks and Terraform's logs hold. A rule runs only where
one of its cues stands, which keeps a long log fast, and detect-secrets unloaded until it is needed.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from importlib import import_module

from bot.extract.secret_values import Secret, is_made_up, stands_in

_REACH = 16_000  # The longest secret: a private key with a log header on each line.


@dataclass(frozen=True, slots=True)
class _Rule:
    kind: str | None  # None for what is hidden without a warning.
    cues: tuple[str, ...]  # In lower case. A match starts at one.
    pattern: str = ""  # The group `secret`, or else the whole match, is what to hide.
    detector: str = ""  # Instead of a pattern: a module and class in detect_secrets.plugins.
    only_with: str = ""  # Anywhere in the text, in lower case. It spares looking at a common cue.


_WAS = r"""(?:"[^"\n]{0,20}"\ =>\ )?"""  # In a plan: "" => "value"
_IS = rf"""\\?["']? [ \t]{{0,40}} (?:=>|[:=]|>) [ \t]{{0,40}} {_WAS} \[? \\?["']?"""  # ": "  =  >
# Names and paths are made of words. A credential has a long run of both letters and digits.
_RANDOM = r"""(?=[^\s\d]{0,72}+\d)   # Fails sooner than the next line would.
    (?=[\w.~+/=%-]{0,60}? (?=[A-Za-z]{0,11}\d) (?=\d{0,11}[A-Za-z]) [A-Za-z\d]{12})"""
_VALUE = rf"""(?i:"value) {_IS} (?<=") (?P<secret>(?:[^"\\]|\\[^"]){{4,5000}}+)"""
_KEY_LINE = r"[A-Za-z\d+/]{40,}+={0,2}"

_RULES = (
    _Rule(
        "a private key",
        ("-----begin ",),
        rf"""-----BEGIN\ [A-Z\d ]{{0,20}}PRIVATE\ KEY(?:\ BLOCK)?-----
             (?P<secret> (?: (?:(?!-----)[\s\S]){{0,200}}? {_KEY_LINE} )++
                         (?: (?:(?!-----)[\s\S]){{0,200}}+ (?=-----END) )? )""",
    ),
    _Rule(
        "a private key",
        ("key-data", "client_key"),
        rf"[\w-]{{8,15}} {_IS} (?P<secret>LS0t{_KEY_LINE})",
    ),
    _Rule(
        "a private key",  # In base64: PEM text, and a Google service account's key file.
        ("ls0tls1crudjti", "ewogicj0exblijogi"),
        r"""(?: LS0tLS1CRUdJTiB (?:SU0EgUFJJ|QUklWQVRF|FQyBQUklW|PUEVOU1NI)
              | ewogICJ0eXBlIjogInNlcnZpY2VfYWNjb3Vud ) [A-Za-z\d+/]{40,}=*""",
    ),
    _Rule("a private key", ("age-secret-key-",), r"AGE-SECRET-KEY-1[A-Z\d]{50,}"),
    _Rule(
        "an AWS secret access key",
        ("secret",),
        rf"(?i:secret[_ -]?(?:access[_ -]?)?key) {_IS} (?P<secret>[A-Za-z\d/+]{{40}})(?![\w/+=])",
    ),
    _Rule(
        "an AWS session token",
        ("token",),
        rf"(?i:token) {_IS} (?P<secret>(?:FwoG|FQoG|FQoD|IQoJ|AQoD|AgoJ)[A-Za-z\d/+=%]{{100,}})",
    ),
    _Rule(
        "an Azure storage key",
        ("accountkey=",),
        detector="azure_storage_key.AzureStorageKeyDetector",
    ),
    _Rule(
        "an Azure storage key",
        ("access_key", "primarykey", "secondarykey", '"value"'),
        rf"""["\w]{{6,12}} {_IS} (?P<secret>[A-Za-z\d/+]{{86}}==)""",
    ),
    _Rule(
        "an Azure access key",
        ("sharedaccesskey=",),
        r"\w+=(?P<secret>[A-Za-z\d/+]{43}=)",
    ),
    _Rule(
        "a signed URL",
        ("sig=", "x-amz-signature=", "x-goog-signature="),
        r"(?<=[?&;])[\w-]+=(?P<secret>[A-Za-z\d%/+]{40,}=?)",
    ),
    _Rule(
        "a client secret",
        ("client_secret", "clientsecret"),
        rf"""(?i:client_?secret) {_IS}
             (?P<secret>(?=[^\s"]{{0,60}}\d)[\w~.+/=%-][\w~.+/=%@?:*\[\]-]{{23,}})""",
    ),
    _Rule("a client secret", ("gocspx-",), r"GOCSPX-[\w-]{28}"),
    _Rule("a client secret", ("7q~", "8q~"), r"(?<=[\w~.-]{3})\dQ~[\w~.-]{31,34}"),
    _Rule("a Google refresh token", ("1//0",), r"\b1//0[\w-]{40,}"),
    _Rule("a Google API key", ("aiza",), r"\bAIza[\w-]{35}(?![\w-])"),
    _Rule("a Google access token", ("ya29.",), r"\bya29\.[\w.-]{40,}"),
    _Rule("an HCP Terraform token", (".atlasv1.",), r"\.atlasv1\.(?P<secret>[\w=-]{60,})"),
    _Rule("a Vault token", ("hvs.", "hvb."), r"\bhv[sb]\.[\w-]{24,}"),
    _Rule(
        "a Vault token",  # Before Vault 1.10.
        (" s.", '"s.', "=s."),
        rf".(?P<secret>s\.(?=[A-Za-z]*\d){_RANDOM}[A-Za-z\d]{{24}})(?![\w(])",
    ),
    _Rule("a DigitalOcean token", ("dop_v1_", "doo_v1_", "dor_v1_"), r"do._v1_[\da-f]{64}"),
    _Rule("a GitHub token", ("github_pat_",), r"github_pat_\w{60,}"),
    _Rule("a GitHub token", ("ghs_",), r"ghs_\d+_[\w-]{20,}(?:\.[\w-]{20,})*"),
    _Rule(
        "a GitHub token",
        ("ghp_", "gho_", "ghu_", "ghs_", "ghr_"),
        detector="github_token.GitHubTokenDetector",
    ),
    _Rule(
        "a GitLab token", ("glpat-", "gldt-", "glrt-"), detector="gitlab_token.GitLabTokenDetector"
    ),
    _Rule("a Slack token", ("xox", "https://hooks.slack"), detector="slack.SlackDetector"),
    _Rule("a Stripe key", ("sk_live_", "rk_live_"), detector="stripe.StripeDetector"),
    _Rule("a SendGrid key", ("sg.",), r"\bSG\.[\w-]{22}\.[\w-]{43}"),
    _Rule("an OpenAI key", ("sk-",), r"\bsk-[\w-]{20,120}T3BlbkFJ[\w-]{20,}"),
    _Rule("an API token", ("sk-ant-", "sk-proj-"), r"\bsk-\w+-[\w-]{60,}"),
    _Rule("an API token", ("npm_", "hf_", "shpat_"), rf"\b[a-z]+_{_RANDOM}[A-Za-z\d]{{32,40}}\b"),
    _Rule("an API token", ("atatt3", "glc_eyj", "dp.st.", "xapp-1-"), r"\b[\w.=+/-]{45,}"),
    _Rule("an API token", ("pul-",), r"\bpul-[\da-f]{40}\b"),
    _Rule(
        "a webhook's address",
        ("/api/webhooks/", "/incomingwebhook/"),
        r"(?:/api/webhooks/\d{15,}|/IncomingWebhook)/(?P<secret>[\w-]{32,})",
    ),
    _Rule("a Databricks token", ("dapi",), r"\bdapi[\da-f]{32}\b"),
    _Rule("a Docker token", ("dckr_pat_",), r"dckr_pat_[\w-]{27,}"),
    _Rule("a Grafana token", ("glsa_",), r"glsa_[A-Za-z\d]{32}_[\da-f]{8}"),
    _Rule("a New Relic key", ("nrak-",), r"NRAK-[A-Z\d]{27}"),
    _Rule("a Tailscale key", ("tskey-",), r"tskey-[a-z]{3,10}-\w{8,30}-\w{20,}"),
    _Rule("a PyPI token", ("pypi-age",), detector="pypi_token.PypiTokenDetector"),
    _Rule(
        "an authorization header",
        ("authorization",),
        rf"""(?i:authorization {_IS} (?:bearer|basic|token|ssws|apikey)) \ +
             (?P<secret>(?![a-z-]+\b(?![.=+/]))[\w.~+/=-]{{12,}})""",
    ),
    _Rule(
        "an authorization header",  # With a vendor's own scheme, or none.
        ("authorization",),
        rf"""(?i:authorization) {_IS} (?!AWS4)(?:[A-Za-z]{{1,20}}\ )?
             (?:[\w@!=-]{{1,80}}[=:](?=[\w+/]))? (?P<secret>{_RANDOM}[\w.+/=-]{{20,}})""",
    ),
    _Rule("a JSON web token", ("eyj",), r"\beyJ[\w-]{10,500}+\.eyJ[\w-]{10,}+\.[\w-]{20,}"),
    _Rule("a token in a URL", ("://",), r"://(?P<secret>[\da-f]{40})@"),
    _Rule(
        "a password in a URL",
        ("://",),
        r"://[^\s:/@\"'<>]{0,100}:(?P<secret>(?!\d+\b[^@])[^\s/@\"'<>]{4,200})@(?=[\w\[])",
    ),
    _Rule("a password in a URL", (":",), r":(?P<secret>[^\s:/@]{4,100})@tcp\(", only_with="@tcp("),
    _Rule(
        "a password",
        (" -u ", " --user "),
        r"""\ -\S+\ ["']?[^\s:]{1,100}:(?P<secret>[^\s"']{8,200})""",
        only_with="curl",
    ),
    _Rule(
        "a secret", ("secretstring",), rf"\w{{12}} {_IS} \{{(?P<secret>\\?\"[^{{}}]{{8,5000}})\}}"
    ),
    _Rule(
        "a secret",
        ('"value',),
        rf"""{_VALUE} (?=[^{{}}]{{0,400}}?SecureString)""",
        only_with="securestring",
    ),
    _Rule(
        "a secret",
        ('"value',),
        rf"""{_VALUE} (?=[^{{}}]{{0,400}}?\.vault\.azure\.net/secrets/)""",
        only_with=".vault.azure.net/secrets/",
    ),
    _Rule(
        "a secret",  # Google's Secret Manager.
        ('"payload',),
        rf"""\"payload\\?":\s*\{{\s*\\?"data {_IS} (?P<secret>[A-Za-z\d+/]{{8,}}=*)""",
    ),
    _Rule(
        "an Azure access key",
        ("?code=", "&code="),
        r".code=(?P<secret>[\w/+%-]{40,}=*)",
        only_with="azurewebsites.net",
    ),
    # A script or a cluster's config, in base64: whatever it holds, nobody reads it there.
    _Rule(None, ("yxbpvmvyc2lvbj",), r"YXBpVmVyc2lvbj[A-Za-z\d+/]{100,}=*"),
    _Rule(
        None,
        ("user_data", "userdata", "custom_data", "customdata", "dockerconfigjson"),
        rf"\w{{8,20}}+ {_IS} (?P<secret>[A-Za-z\d+/%]{{60,}}=*)",
    ),
    _Rule(
        None,
        ("cookie",),
        rf"""(?i:cookie) {_IS} (?P<secret>[\w.-]{{1,60}}+=[^\n"\\]{{20,4000}})""",
    ),
)


def in_known_formats(text: str, lowered: str) -> Iterator[Secret]:
    """`lowered` is `text` in lower case. Of two rules, the earlier is more exact."""
    for rank, rule in enumerate(_RULES):
        for cue in rule.cues if rule.only_with in lowered else ():
            for start, end in _spans(rule, cue, text, lowered):
                yield Secret(start, end, None if is_made_up(text[start:end]) else rule.kind, rank)


def _spans(rule: _Rule, cue: str, text: str, lowered: str) -> Iterator[tuple[int, int]]:
    at = lowered.find(cue)
    while at >= 0:
        resume = at + len(cue)
        for pattern in _patterns(rule):
            if found := pattern.match(text, at, at + _REACH):
                group = "secret" if rule.pattern and pattern.groupindex else 0
                if not stands_in(found[group]):
                    yield found.span(group)
                resume = max(resume, found.end())
        at = lowered.find(cue, resume)


@cache
def _patterns(rule: _Rule) -> tuple[re.Pattern[str], ...]:
    if rule.pattern:
        return (re.compile(rule.pattern, re.VERBOSE | re.ASCII),)
    module, _, detector = rule.detector.partition(".")
    return tuple(getattr(import_module(f"detect_secrets.plugins.{module}"), detector).denylist)
