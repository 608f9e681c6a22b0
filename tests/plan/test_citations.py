from dataclasses import replace

import pytest

from bot.extract.secrets import redact
from bot.plan.citations import drawn_on, listed_in
from bot.plan.commands import Orders
from bot.plan.reply import plan_reply
from bot.values.issues import IssueRef
from bot.values.matches import Quote, Resolution
from tests.plan.samples import ENTRY, ME, REPO, comment, config, findings, match, thread

TWIN = IssueRef("acme/other--x", 3)
QUOTE = Quote("See [#5](https://github.com/a/b/issues/5).", "mo", f"https://x/{TWIN.repo}/issues/3")
FOUND = findings(
    match(8, verdict="related"),
    match(7, resolution=Resolution("open", workaround=QUOTE), draws_on=(IssueRef(REPO, 9),)),
    match(issue=ENTRY.issue, entry=ENTRY),
    match(6, verdict=None),
    lenders=("acme/lender",),
)
LISTED = [
    (IssueRef(REPO, 7), "duplicate"),
    (ENTRY.issue, "duplicate"),
    (IssueRef(REPO, 8), "related"),
]


def reply(found=FOUND, settings=""):
    post = plan_reply(thread(), found, config(settings), Orders(), None).actions[0]
    return comment(post.body, ME)


def as_in_0_1(new):
    return replace(new, body=f"{new.body.partition('&')[0]} -->{new.body.partition('-->')[2]}")


@pytest.mark.parametrize("secrets", [(), ("a GitHub token", "an AWS access key")])
def test_what_a_reply_lists_and_draws_on_is_read_back_from_its_stored_copy(secrets):
    posted = reply(replace(FOUND, secrets=secrets))
    stored = replace(posted, body=redact(posted.body.splitlines()[0]))
    assert list(listed_in(stored).items()) == LISTED
    seven, eight, nine = (IssueRef(REPO, number) for number in (7, 8, 9))
    assert drawn_on(stored, []) == [seven, nine, TWIN, eight, "acme/lender"]


@pytest.mark.parametrize("settings", ["", "messages: {related: See also}"])
def test_a_reply_of_the_first_release_is_read_by_its_links(settings):
    old = as_in_0_1(reply(settings=settings))
    assert list(listed_in(old, config(settings)).items()) == LISTED
    assert drawn_on(old, [REPO, TWIN.repo, "a/b"]) == [IssueRef(REPO, 7), TWIN, IssueRef(REPO, 8)]


def test_it_is_not_edited_for_its_marker_alone():
    subject = thread(comments=[as_in_0_1(reply())], replied_before=True)
    assert plan_reply(subject, FOUND, config(), Orders(), None).actions == ()


def test_a_garbled_marker_lists_nothing():
    garbled = comment("<!-- tftriage:reply duplicate=12&from=%23%23 -->\nHello", ME)
    assert (listed_in(garbled), drawn_on(garbled, [REPO])) == ({}, [])
