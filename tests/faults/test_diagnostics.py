import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.faults.normalisers import template
from bot.faults.stock import is_symptom
from bot.values.facts import Diagnostic


@pytest.mark.parametrize(
    ("message", "words"),
    [
        ('reading Bucket "my-logs" (i-0ab12, us-east-1): 403', "reading bucket"),
        ("deleting Group (sg-xxxxxxxx): in use", "deleting group in use"),
        ("no expansion for module.app.module.db[0]", "no expansion for"),
        ("aws_instance.web: open /home/me/main.tf: denied", "open denied"),
        ("GET https://api.example.com/v1?id=7 as root@pam", "get as"),
        ("role arn:aws:iam::123:role/x of S3 and EC2 at v1.2.3", "role of s3 and ec2 at"),
        (
            'Code="QuotaExceeded" Message="Too many cores"',
            "code quotaexceeded message too many cores",
        ),
        ("can't set for_each, it's 'x'", "can t set for_each it s"),
    ],
)
def test_a_template_keeps_the_words_and_drops_what_varies(message, words):
    assert template(message) == words


@given(st.text(), st.integers(0, 10**12))
def test_a_number_never_changes_a_template(text, number):
    assert template(f"{number} {text}") == template(f"7 {text}")


@pytest.mark.parametrize(
    ("summary", "symptom"),
    [
        ("Plugin did not respond", True),
        ("Request cancelled", True),
        ("rpc error: code = Unavailable desc = transport is closing", True),
        ("The terraform-provider-aws_v5.0.0_x5 plugin crashed!", True),
        ("aws_instance.web: unexpected EOF", True),
        ("Invalid for_each argument", False),
        ("Required plugins are not installed", False),
    ],
)
def test_symptoms(summary, symptom):
    assert is_symptom(Diagnostic(summary)) is symptom
