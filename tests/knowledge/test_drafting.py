from dataclasses import replace

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from bot.errors import BadInputError
from bot.extract import read_report
from bot.knowledge.drafting import draft_entry, suggest_slug
from bot.knowledge.linting import lint
from bot.knowledge.schema import parse_entry
from bot.match.decide import match_entries
from bot.values.issues import IssueRef

ISSUE = IssueRef("acme/terraform-provider-acme", 12)
CRASH = read_report(
    "Renaming a widget: crash",
    """panic: runtime error: invalid memory address or nil pointer dereference

goroutine 1 [running]:
github.com/acme/terraform-provider-acme/acme.expandDNSRules(0x1)
\t/src/rules.go:12 +0x1
github.com/acme/terraform-provider-acme/acme.(*widget).Update(0x1)
\t/src/widget.go:40 +0x1
""",
)
ERROR = read_report(
    "Widgets cannot be created",
    """Error: creating Widget (w-12345): sprocket quota exhausted

  on main.tf line 1, in resource "acme_widget" "this":
""",
)
WORDS = read_report("Importing a sprocket forgets its spin_rate", "As the title says.")


def test_a_crash_is_drafted_with_hints_for_what_is_unknown():
    assert draft_entry(CRASH, notes=["Check me."]).splitlines() == [
        "# Check me.",
        "title: 'Renaming a widget: crash'",
        '# issue: "owner/name#12"  # Required: the first report of the bug.',
        "component: acme",
        '# fixed_in: ["1.2.3"]  # The release with the fix, or one for each release line.',
        "match:",
        "  panic: 'runtime error: invalid memory address or nil pointer dereference'",
        "  frames:",
        "    - acme.expandDNSRules",
        "    - acme.(*widget).Update",
        "# workaround: |",
        "#   What to do meanwhile, in Markdown.",
    ]


@pytest.mark.parametrize(
    ("report", "slug", "verdict"),
    [
        (CRASH, "expand-dns-rules", "duplicate"),
        (ERROR, "widgets-cannot-be-created", "duplicate"),
        (WORDS, "importing-a-sprocket-forgets-its-spin-rate", "related"),
    ],
)
def test_a_draft_lints_and_matches_its_report(report, slug, verdict):
    text = draft_entry(report, issue=ISSUE, fixed_in=["1.10"], sources=["https://example.com/1"])
    entry = parse_entry(text, f"{suggest_slug(report)}.yaml")
    assert (entry.slug, entry.issue, entry.fixed_in) == (slug, ISSUE, ("1.10",))
    assert lint({slug: entry}) == []
    assert [match.verdict for match in match_entries(report, [entry])] == [verdict]


def test_a_reporters_ids_stay_out_of_the_draft():
    entry = parse_entry(draft_entry(ERROR, issue=ISSUE), "a.yaml")
    assert entry.error == "creating Widget ... sprocket quota exhausted"
    assert entry.resources == ("acme_widget",)


def test_a_report_with_nothing_to_go_by_is_refused():
    with pytest.raises(BadInputError, match="no panic, error or telling title"):
        draft_entry(read_report("Terraform crashed", ""))


@given(st.text() | st.just("x\nfixed_in: ['9']\n---\n\x1b[2J"))
@example("Set these:\n...")
def test_users_text_stays_text(text):
    draft = draft_entry(replace(CRASH, title=text), issue=ISSUE, workaround=text, notes=[text])
    entry = parse_entry(draft, "a.yaml")
    assert (entry.issue, entry.fixed_in) == (ISSUE, ())
    assert (entry.workaround or "").split() == text.split()
    assert "\x1b" not in draft


@given(st.text())
def test_a_slug_is_a_plain_file_name(title):
    slug = suggest_slug(replace(WORDS, title=title))
    assert 0 < len(slug) <= 60
    assert set(slug) <= set("abcdefghijklmnopqrstuvwxyz0123456789-")


def test_one_word_of_a_title_is_too_little_to_go_by():
    with pytest.raises(BadInputError, match="no panic, error or telling title"):
        draft_entry(read_report("Terraform crashed with for_each", ""))


@pytest.mark.parametrize(
    ("fixed_in", "introduced_in"),
    [([], "1.6.0"), (["1.6.3"], "1.6.0"), (["1.5.0"], None)],
)
def test_a_draft_without_frames_claims_nothing_about_older_releases(fixed_in, introduced_in):
    report = read_report("Plan fails", "Terraform v1.6.2\n\npanic: sprocket has no teeth")
    entry = parse_entry(draft_entry(report, issue=IssueRef("a/b", 1), fixed_in=fixed_in), "a.yaml")
    assert entry.introduced_in == introduced_in


def test_a_common_panic_without_frames_is_narrowed_by_the_titles_other_words():
    report = read_report("value is marked in a sprocket", "panic: value is marked")
    assert parse_entry(draft_entry(report, issue=ISSUE), "a.yaml").keywords == ("sprocket",)
