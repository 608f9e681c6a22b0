"""The credentials here are random text, made on each run so that no scanner takes them for real."""

import random
import re
import string
from itertools import product
from pathlib import Path

import pytest

from bot.extract import read_report
from bot.extract.secrets import find_secrets, redact


def noise(length):
    letters = random.Random(length).choices(string.ascii_letters + string.digits, k=length - 2)
    return "Z7" + "".join(letters)


@pytest.mark.parametrize(
    ("template", "length", "kind"),
    [
        ('secret_key = "{}"', 40, "an AWS secret access key"),
        ("export AWS_SECRET_ACCESS_KEY={}", 40, "an AWS secret access key"),
        ("<SecretAccessKey>{}</SecretAccessKey>", 40, "an AWS secret access key"),
        ("X-Amz-Security-Token: IQoJ{}", 300, "an AWS session token"),
        ("AccountKey={}==;", 86, "an Azure storage key"),
        ('client_secret = "{}"', 34, "a client secret"),
        ("key=AIza{}", 35, "a Google API key"),
        ('token = "a1b2c3d4e5f6g7.atlasv1.{}"', 67, "an HCP Terraform token"),
        ("VAULT_TOKEN=hvs.{}", 90, "a Vault token"),
        ('token = "ghp_{}"', 36, "a GitHub token"),
        ("glpat-{}", 20, "a GitLab token"),
        ("sk_live_{}", 24, "a Stripe key"),
        ("https://hooks.slack.com/services/T01/B01/{}", 24, "a Slack token"),
        ("pypi-AgEIcHlwaS5vcmc{}", 80, "a PyPI token"),
        ("Authorization: Bearer {}", 50, "an authorization header"),
        (r"{{\"Authorization\":[\"Basic {}\"]}}", 28, "an authorization header"),
        ("postgres://app:{}@db.internal/app", 12, "a password in a URL"),
        ('admin_password = "{}"', 14, "a password"),
        ("Server=db;Password={};", 14, "a password"),
        ("TF_VAR_db_password={}", 16, "a password"),
        ('secret_key: "" => "{}"', 40, "an AWS secret access key"),
        ('pm_api_token_secret = "{}"', 32, "a secret key"),
        ("id=a&client_secret={}%3D&scope=b", 40, "a client secret"),
        ('{{"keyName":"key1","value":"{}=="}}', 86, "an Azure storage key"),
        ("SharedAccessKey={}=", 43, "an Azure access key"),
        ("https://a.example/b?X-Amz-Signature={}", 64, "a signed URL"),
        ("client-key-data: LS0t{}", 400, "a private key"),
        ("Authorization: PVEAPIToken=root@pam!tf={}", 36, "an authorization header"),
        ("Authorization: GenieKey {}", 36, "an authorization header"),
        ("DD-APPLICATION-KEY: {}", 40, "an API token"),
        ("eyJ{0}.eyJ{0}.{0}", 30, "a JSON web token"),
        ("dckr_pat_{}", 27, "a Docker token"),
        (
            "-----BEGIN RSA PRIVATE KEY-----\n{0}\n{0}\n-----END RSA PRIVATE KEY-----",
            64,
            "a private key",
        ),
        (r"-----BEGIN PRIVATE KEY-----\n{0}\n{0}", 64, "a private key"),
    ],
)
def test_a_credential_is_named_and_hidden(template, length, kind):
    secret = noise(length)
    text = f"before {template.format(secret)} after"
    hidden = redact(text)
    assert find_secrets(text) == (kind,)
    assert secret[:8] not in hidden
    assert secret[-8:] not in hidden
    assert hidden.startswith("before ")
    assert hidden.endswith(" after")
    assert find_secrets(hidden) == ()


@pytest.mark.parametrize(
    "text",
    [
        'secret_key = "wJalrXUtnFEMI/K7MDENG/bPxRfiCYEXAMPLEKEY"',
        f'access_key = "AKIA{noise(16).upper()}"',
        "Authorization: AWS4-HMAC-SHA256 Credential=ID/20200101/us-east-1/ec2/aws4_request",
        "Authorization: Bearer ************************",
        "Authorization: Bearer authentication is not supported",
        'password = "${var.password_2024}"',
        "client_secret = azuread_application_password.app1.value",
        "ghp_" + "x" * 36,
        "token: registry.terraform.io/hashicorp/aws/5.0.0",
        'secret = "my-app-prod-db-credentials-2024-v1"',
        'token = "terraform-20200101123000000000000001"',
        "invalid password: InvalidParameterValue400",
        "https://user:password@example.com, ssh://git@example.com:22/a, http://localhost:8080/a@b",
        "-----BEGIN RSA PRIVATE KEY-----\n...\n-----END RSA PRIVATE KEY-----",
        f"-----BEGIN CERTIFICATE-----\n{noise(64)}",
        f'"nextToken": "{noise(60)}", "ClientRequestToken": "{noise(36)}"',
    ],
)
def test_placeholders_and_ids_raise_no_alarm(text):
    assert find_secrets(text) == ()
    assert redact(text) == text


def test_no_part_of_a_report_holds_a_secret():
    token = f"ghp_{noise(36)}"
    body = f"I used {token}.\n\nError: bad {token}\n\nRefused {token}.\n\npanic: bad {token}"
    report = read_report(f"Refused {token}", body, others=[f"panic: mine is {token}"])
    assert report.facts.errors[0].detail == "Refused [redacted]."
    assert noise(36) not in repr(report)


def invented(template, seed):
    """`{20}` is as many letters and digits, and `{20 hex}` as many hex digits."""
    dice, parts = random.Random(f"{seed}{template}"), []

    def invent(slot):
        alphabet = "0123456789abcdef" if slot[2] else string.ascii_letters + string.digits
        parts.append("".join(dice.choices(alphabet, k=int(slot[1]))))
        return parts[-1]

    return re.sub(r"\{(\d+)( hex)?\}", invent, template), parts


def shapes(name):
    text = (Path(__file__).parent / "secrets" / f"{name}.txt").read_text()
    return [line.replace("⏎", "\n") for line in text.splitlines()]


@pytest.mark.parametrize(("name", "warned"), [("sure", True), ("suspect", False)])
def test_what_logs_hold_is_hidden_and_only_a_sure_credential_is_named(name, warned):
    for template, seed in product(shapes(name), range(3)):
        text, parts = invented(template, seed)
        hidden = redact(text)
        assert not [part for part in parts if part in hidden], text
        assert bool(find_secrets(text)) == warned, text
        assert (redact(hidden), find_secrets(hidden)) == (hidden, ()), text


def test_ids_and_messages_are_left_alone():
    for template, seed in product(shapes("harmless"), range(3)):
        text, _ = invented(template, seed)
        assert redact(text) == text
