import pytest

from bot.extract import extract_facts


@pytest.mark.parametrize(
    ("text", "kind"),
    [
        ("[Enhancement]: gp3 volumes\nError: expected one of [gp2]", "request"),
        ("Zones\n### New or Affected Resource(s)\ndemo_cache", "request"),
        ("demo_cache: support for zones\n", "request"),
        ("[Bug]: support for zones is broken\n", "bug"),
        ("Allow list is ignored\n### Expected Behavior\nIt holds.", "bug"),
        ("Add fails\nError: no such zone", "bug"),
        ("How do I name a zone?\n", "question"),
        ("Zones\nThey are on my mind.", None),
    ],
)
def test_kind(text, kind):
    assert extract_facts(text).kind == kind
