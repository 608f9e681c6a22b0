from datetime import timedelta

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.config import Config, parse_config
from bot.history.claims import MAX_TAUGHT, Claims, read_claims
from bot.history.fixes import Fix
from bot.values.issues import IssueRef
from tests.history.threads import REPO, WEB, comment

CORE = "hashicorp/terraform"


def claims(body, author="maintainer", **fields):
    return read_claims([comment(body, author, **fields)], Config())


def values(claimed):
    return [claim.value for claim in claimed if claim.value]


LINKS = [
    "Duplicate of #12",
    "Thanks!\n\nDuplicate of #12\nPlease upgrade.",
    "dupe of GH-12",
    f"This is a duplicate of {WEB}/issues/12#issuecomment-99.",
    f"Closing as a duplicate of [the first report]({WEB}/issues/12).",
    "**Duplicate** of issue #12, which has the details.",
    "Closing in favour of #12.",
    "Sorry that it does not work, but I'm going to close this one in favor of #12.",
    "This looks like a duplicate of #12. I'll close it to keep the talk in one place.",
    "It seems to be the same panic reported in #12, so I am closing this.",
    "This is the same underlying issue as #12.",
    "We already track this in #12. Closing.",
    "Closing to consolidate the discussion in #12.",
    "Duplicate of #12. If you disagree, would you tell us?",
    "Seems a duplicate of #12 - rather than keep two of them I'll close; can you?",
    "As it isn't urgent, closing as a duplicate of #12.",
    "Duplicate of #12 / fixed in v2.0.0",
    "Duplicate of https://github.com/terraform-providers/terraform-provider-cloud/issues/12",
    "Closing as duplicate: #12",
    "The cause appears to be the same as #12, so I am closing this.",
    "Closing, as the crash is being tracked as part of #12.",
    "/duplicate #12",
]


@pytest.mark.parametrize("body", LINKS)
def test_an_original_is_read(body):
    assert values(claims(body).originals) == [IssueRef(REPO, 12)]


@pytest.mark.parametrize(
    "body", ["Duplicate of HashiCorp/terraform#12", "/duplicate HashiCorp/terraform#12"]
)
def test_an_original_may_be_in_another_repository(body):
    assert [str(ref) for ref in values(claims(body).originals)] == ["HashiCorp/terraform#12"]


@pytest.mark.parametrize(
    "body",
    [
        "Similar to #12, but different.",
        "It is the same crash as #12, but the cause is different.",
        "This is not a duplicate of #12.",
        "I don\u2019t think this is a duplicate of #12. Closing as answered.",
        "Is this a duplicate of #12?",
        "Duplicate of #12?",
        "Possible duplicate of #12. Closing until we hear more.",
        "This might be a duplicate of #12.",
        "This looks like a duplicate of #12.",
        "This looks like a duplicate of #12. If so, we can close it.",
        "This looks like a duplicate of #12. Feel free to close it once you have checked.",
        "If it is a duplicate of #12, close it.",
        "I thought it was a duplicate of #12.",
        "Duplicate of #12 or #13.",
        "#40 is a duplicate of #12.",
        "Closed #40 in favour of #12.",
        "Your second error is tracked in #12. Closing.",
        "The refactoring is tracked in #12.",
        "Related to #12.",
        "Closing. The docs change is tracked in #12.",
        "Fixed by #13, closing. Follow-up work is tracked in #12.",
        "The same problem as #12 occurs for routers.",
        "It is a new bug rather than a duplicate of #12.",
        "It is the same crash as #12; however, the cause is different.",
        "It looks like a duplicate of #12, and if so I will close it.",
        "> Duplicate of #12\n\nWhy?",
        "> You wrote:\nduplicate of #12",
        'The bot said "duplicate of #12".',
        "Write `Duplicate of #12` to mark it.",
        "```\nDuplicate of #12\n```",
        "~~Duplicate of #12~~",
        "<!-- Duplicate of #12 -->",
        "<blockquote>\n\nDuplicate of #12\n\n</blockquote>",
        "Duplicate of #50",
        "/duplicate twelve",
    ],
)
def test_no_original_is_read(body):
    assert values(claims(body).originals) == []


@pytest.mark.parametrize(
    "body", ["/not-duplicate", "Sorry, it is not a duplicate after all.", "Reopening."]
)
def test_a_link_is_withdrawn(body):
    assert [claim.value for claim in claims(body).originals] == [None]


@pytest.mark.parametrize(
    "body",
    [
        "We will reopen it if it comes back.",
        "If it is not fixed for you, say so.",
        "Tell us if this is not a duplicate.",
    ],
)
def test_an_offer_withdraws_nothing(body):
    assert claims(body) == Claims()


@pytest.mark.parametrize(
    ("body", "versions"),
    [
        ("Fixed in 3.41.0.", ["3.41.0"]),
        ("This was fixed in `v3.41.0`, please upgrade.", ["3.41.0"]),
        (f"Released in [version 3.41.0 of the Terraform Cloud provider]({WEB}).", ["3.41.0"]),
        ("It has been released in v3.41.0 of the provider and is in the registry.", ["3.41.0"]),
        ("This issue has been resolved in version 3.41.0 :tada:", ["3.41.0"]),
        ("The fix was released as version 3.41.0.", ["3.41.0"]),
        ("Fixed by #60 in the 3.41.0 release.", ["3.41.0"]),
        ("The fix is available in provider version 3.41.0-rc1.", ["3.41.0-rc1"]),
        ("The fix went out as part of v3.41.0.", ["3.41.0"]),
        (f"{WEB}/releases/tag/v3.41.0 is out, and contains the fix.", ["3.41.0"]),
        ("Fixed in 1.4.7 and 1.5.1.", ["1.4.7", "1.5.1"]),
        ("Fixed in 1.5.1 and backported to 1.4.7.", ["1.4.7", "1.5.1"]),
        ("We have just released v3.41.0, which fixes this.", ["3.41.0"]),
        ("I can confirm that it is fixed in 3.41.0.", ["3.41.0"]),
        ("It was an upstream bug. The fix is out in 3.41.0 of the provider.", ["3.41.0"]),
        ("I believe that was solved in 3.41.0, so I'm closing this.", ["3.41.0"]),
        ("Fixed in 3.41.0. If it is not fixed for you, open a new issue.", ["3.41.0"]),
        ("/fixed-in v1.4.7 1.5.0", ["1.4.7", "1.5.0"]),
    ],
)
def test_a_release_is_read(body, versions):
    assert values(claims(body).fixes) == [Fix(tuple(versions))]


@pytest.mark.parametrize(
    ("body", "versions"),
    [
        ("The fix is merged and will release with version 3.41.0 on Thursday.", ("3.41.0",)),
        ("This will be fixed in the upcoming 3.41.0.", ("3.41.0",)),
        ("It will be included in the next release.", ()),
        ("Fixed on main.", ()),
        ("This is fixed, but not released yet.", ()),
        ("The fix is merged but hasn't been released.", ()),
    ],
)
def test_a_promise_is_no_release(body, versions):
    assert values(claims(body).fixes) == [Fix(versions, released=False)]


@pytest.mark.parametrize(
    "body",
    [
        "This is not fixed in 3.41.0.",
        "Was it fixed in 3.41.0?",
        "It may have been resolved with #60 in version 3.41.0.",
        "This should be fixed in 3.41.0.",
        "It was fixed in 3.41.0, but broke again.",
        "Partially fixed in 3.41.0.",
        "A similar crash was fixed in 3.41.0.",
        "The feature that broke this was released in 3.41.0.",
        "The bug was shipped in 3.41.0.",
        "The breaking change is in 3.41.0.",
        "The crash comes from the validation that we shipped in 3.41.0.",
        "The `size` argument was released in version 3.41.0 of the provider.",
        "The fix released in 3.41.0 was incomplete.",
        "The fix that shipped in 3.41.0 caused this.",
        "It was fixed in 3.41.0 and reintroduced in 3.50.0.",
        "It was originally fixed in 3.41.0.",
        "#40 was fixed in 3.41.0, and this is a new one.",
        "The docs were fixed in 3.41.0.",
        "We hope to have this fixed in 3.41.0.",
        "This can only be fixed in 4.0.0.",
        "Once this is fixed in 3.41.0 you can drop the override.",
        "Please confirm that it is fixed in 3.41.0.",
        "It is fixed in the 3.41 branch.",
        "Support had it resolved in 2.5 hours.",
        "This is a bug in Terraform CLI, fixed in 1.5.2.",
        "This is an upstream issue. It was fixed in 1.5.2.",
        "Fixed in Terraform 1.5.2.",
        "Fixed in v1.5.2 of Terraform.",
        "Fixed in Go 1.21.",
        "Fixed upstream in 1.5.2.",
        "Fixed in version 5.1.0 of the AWS provider.",
        "Fixed in 3.x.",
        "Fixed in 3.41.x.",
        "It is resolved as 10.0.0.1.",
        "I can reproduce it in 3.41.0.",
        "3.41.0 does not come with a fix.",
        "It won't be fixed in the next release.",
        "> Fixed in 3.41.0",
        "/fixed-in soon",
    ],
)
def test_no_fix_is_read(body):
    assert values(claims(body).fixes) == []


@pytest.mark.parametrize(("days", "fixes"), [(1, [Fix(("3.41.0",))]), (30, [])])
def test_closing_the_issue_soon_bears_an_opinion_out(days, fixes):
    said = comment("This should be fixed in 3.41.0.")
    closed_at = said.created_at + timedelta(days)
    assert values(read_claims([said], Config(), closed_at).fixes) == fixes


@pytest.mark.parametrize(
    ("body", "versions"),
    [
        ("Fixed in 3.41.0, can you check?", ["3.41.0"]),
        ("It broke in 3.40.0 and is fixed in 3.41.0.", ["3.41.0"]),
        ("The fix, which is for when no size is set, was released in 3.41.0.", ["3.41.0"]),
        (f"Fixed in [the latest release]({WEB}/releases/tag/v3.41.0).", ["3.41.0"]),
        ("Fixed in https://github.com/acme/cloud-sdk/releases/tag/v3.41.0", []),
        ("Fixed in kubernetes 1.29.0.", []),
        ("OpenSSL 3.0.7 fixes this.", []),
        ("We talked about zebras with 3.41.0 over lunch.", []),
    ],
)
def test_each_version_is_judged_by_the_words_around_it(body, versions):
    assert [each for fix in values(claims(body).fixes) for each in fix.versions] == versions


def test_a_release_belongs_to_its_repositorys_component():
    assert values(claims("Fixed in Terraform v1.5.2.", repo=CORE).fixes) == [Fix(("1.5.2",))]
    assert values(claims("Fixed in the AWS provider 5.1.0.", repo=CORE).fixes) == []
    assert values(claims("It is a bug in the AWS provider. Fixed in 5.1.0.", repo=CORE).fixes) == []


def test_the_fixing_pull_request_is_read():
    assert values(claims(f"Closed via {WEB}/pull/60").pulls) == [IssueRef(REPO, 60)]
    assert values(claims("This is likely solved by #60.").pulls) == []


def test_of_bots_only_the_repositorys_release_notices_count():
    body = "Duplicate of #12. This has been released in v3.41.0. As a workaround, use one disk."
    notice = claims(body, "github-actions[bot]")
    assert (values(notice.fixes), notice.originals, notice.workarounds) == (
        [Fix(("3.41.0",))],
        [],
        [],
    )
    assert claims(body, "answers[bot]") == Claims()
    assert claims("My analysis: it was fixed in 3.41.0.", "github-actions[bot]") == Claims()


@pytest.mark.parametrize("author", ["maintainer", "github-actions[bot]"])
def test_the_bot_does_not_learn_from_itself(author):
    assert claims("<!-- tftriage:reply -->\nFixed in version 3.41.0.", author) == Claims()


def test_a_command_that_is_left_to_another_bot_teaches_nothing():
    config = parse_config("commands: {disabled: [duplicate]}", "tftriage.yml")
    assert read_claims([comment("/duplicate #12")], config) == Claims()


@pytest.mark.parametrize(
    "body",
    [
        "As a workaround, set `size = 0`.",
        "The workaround for now is to not set `size`.",
        "A possible work-around would be to pin the provider to 3.11.0.",
        "You can work around this by setting `size`. It costs nothing.",
        "To work around it, remove the empty block.",
        "In the meantime, you can use `count` instead.",
        "For now, please pin the provider to 3.11.0.",
        "In the meantime, please set `skip_validation = true`.",
        "For now, use `count` instead and let us know how it goes.",
        "As a workaround, set `size = 1`. Edit: don't forget to run `terraform init`.",
        "There is no fix yet, but as a temporary workaround you can set `size`.",
        "Workaround: pass an empty list.",
        "Until the fix is out, pin the provider to 3.11.0.",
        "Setting `size = 0` works around the crash.",
        "Use `count` as a workaround.",
        "Here is a workaround:\n\n```hcl\nsize = 0\n```",
        "Workaround:\n\n- Remove the block.\n\n- Apply twice.",
    ],
)
def test_a_workaround_is_quoted_from_where_it_starts(body):
    assert values(claims(f"Thanks for the report. {body}\n\nSorry!").workarounds) == [body]


def test_a_heading_introduces_a_workaround():
    assert values(claims("### Workaround\nSet `size`.\n\nBye.").workarounds) == [
        "Workaround\n\nSet `size`."
    ]


def test_a_commanded_workaround_is_kept_as_written():
    text = "Set `refresh = false`:\n```hcl\nrefresh = false\n```"
    assert values(claims(f"/workaround {text}").workarounds) == [text]


@pytest.mark.parametrize(
    "body",
    [
        "Is there a workaround?",
        "There is no workaround.",
        "Workaround: none yet.",
        "I don't know of a way to work around this by changing the config.",
        "Glad that you found a workaround.",
        "Thanks for sharing the workaround!",
        "The workaround is above.",
        "See the other thread for a workaround in the meantime.",
        "Could you work around it by setting `size`?",
        "As a workaround I tried `size = 0`, to no avail.",
        "Using `count` as a workaround does not work.",
        "That is fine as a workaround, but we need a real fix.",
        "The only workaround is to wait for the fix.",
        "We could work around this by retrying in the provider.",
        "In the meantime, please add a thumbs-up to the issue.",
        "For now, please use the forum for questions.",
        "> As a workaround, delete your state.\n\nPlease do not.",
        "In the meantime, please run with `TF_LOG=trace` and share the output.",
        "For now, please use #12 for any further discussion.",
        "In the meantime, please remove your credentials from the log.",
        "In the meantime, please remove the password from your comment.",
        "In the meantime, please add your configuration.",
        "For now, add your configuration so that we can reproduce it.",
        "For now, you can run `terraform version` and tell me the result.",
        "For now, use the reactions to vote on this.",
        "As a workaround, set `size = 0`. EDIT: this does not work.",
        "As a workaround, set `size = 0`.\n\n**Edit:** never mind, that loses data.",
        "As a workaround, set `size = 0`. EDIT - this does not work.",
        "As a workaround, set `size = 0`. (Edit: Sorry. That does not work.)",
        "For now, please use the bug template.",
        "Your workaround is to delete the state.",
        "The workaround is to turn TLS off, which we do not recommend.",
        "Here is a workaround:\n\n> Delete your state.\n\nThanks to its author.",
        "Thanks.\n\nFrom: A Stranger\nSent: Monday\n\nAs a workaround, delete your state.",
        "_This comment was originally posted by @x._\n\nAs a workaround, delete your state.",
        "Workaround:",
        "/workaround",
    ],
)
def test_no_workaround_is_read(body):
    assert values(claims(body).workarounds) == []


def test_a_long_workaround_is_cut_between_lines():
    [quote] = values(
        claims("/workaround Run:\n```\n" + "rm -r cache/old\n" * 199 + "```").workarounds
    )
    assert len(quote) <= MAX_TAUGHT
    assert quote.endswith("rm -r cache/old\n\u2026")


PIECES = [*LINKS, "Fixed in 1.2", ".3", "-rc", "As a workaround", ":", "`", '"', "~~", "> ", "\n"]
texts = st.lists(st.sampled_from(PIECES) | st.text(max_size=6), max_size=12).map(" ".join)


@given(texts)
def test_quoted_text_claims_nothing(text):
    assert claims("\n".join(f"> {line}" for line in text.splitlines())) == Claims()


@given(texts)
def test_whatever_is_claimed_was_written(text):
    claimed = claims(text)
    assert all(str(ref.number) in text for ref in values(claimed.originals))
    assert all(version in text for fix in values(claimed.fixes) for version in fix.versions)
