from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.extract import read_report
from bot.match.index.encoding import encode
from bot.values.facts import Diagnostic
from tests.match.builders import indexed, matches, matches_in, panic, report, unrelated, verdicts

CRASH = panic("widget.flattenGateway:41", "widget.resourceGatewayRead:97")


class Topics:
    """Embeds a text as the topics that it touches."""

    def embed(self, texts):
        topics = (("car", "automobile"), ("dog", "hound"))
        return [np.float32([any(w in text for w in topic) for topic in topics]) for text in texts]


def numbers(found):
    return [match.issue.number for match in found]


def test_nothing_to_search():
    new = report(1, "Anything", CRASH)
    emptied = indexed([report(2, "Anything")])
    emptied.of(new.ref.repo).remove(2)
    assert matches(new) == matches_in(emptied, new) == []


def test_only_earlier_reports_match_and_never_the_report_itself():
    all_three = [report(n, "crash", CRASH, day=0) for n in (1, 2, 3)]
    assert numbers(matches(all_three[1], *all_three)) == [1]
    transferred = report(9, "crash", CRASH, day=-5)
    assert numbers(matches(all_three[0], *all_three, transferred)) == [9]
    assert matches(all_three[1], report(1, "crash", CRASH, day=0, repo="acme/other")) == []


def test_a_file_is_newer_than_every_issue():
    file = replace(report(1, "crash", CRASH), ref=None, created_at=None)
    assert verdicts(file, report(5, "crash", CRASH, day=5000)) == {5: "duplicate"}


def test_later_reports_hardly_change_a_probability():
    past = [report(1, "Gateway tags vanish"), report(2, "Bucket tags vanish")]
    later = [report(n, "Gateway gateway gateway") for n in range(4, 20)]
    new = report(3, "Gateway loses tags")
    alone, beside = (
        {m.issue: m.probability for m in matches(new, *each)} for each in (past, past + later)
    )
    assert beside == pytest.approx(alone, abs=0.05)


def test_five_hundred_copies_are_duplicates_of_the_first():
    past = [report(1, "Something odd", CRASH)]
    past += [report(n, "Refresh crashes", CRASH) for n in range(2, 501)]
    first, *others = matches(report(501, "Refresh crashes", CRASH), *past)
    assert (first.issue.number, first.verdict, first.copies) == (1, "duplicate", 499)
    assert [match.verdict for match in others] == [None] * 9
    assert all(first.score >= match.score for match in others)


def test_hundreds_of_copies_of_an_error_are_duplicates_of_the_first():
    error = Diagnostic("reading Gateway: the tier could not be parsed", resource="demo_gateway")
    past = [report(n, "Gateway tier error", error) for n in range(1, 301)]
    [first, *_] = matches(report(301, "Gateway tier error", error), *past)
    assert (first.issue.number, first.verdict, first.copies) == (1, "duplicate", 299)


def test_the_first_report_in_the_reporters_own_repository_leads():
    elsewhere = report(1, "crash", CRASH, repo="hashicorp/terraform")
    past = [elsewhere, *(report(n, "crash", CRASH) for n in range(2, 60))]
    assert verdicts(report(99, "crash", CRASH), *past) == {2: "duplicate"}
    assert verdicts(report(99, "crash", CRASH, repo="acme/module"), *past) == {1: "duplicate"}


def test_a_report_with_two_crashes_points_at_both_bugs():
    other = panic("widget.expandRules")
    past = [report(1, "crash", CRASH), report(2, "crash", other), report(3, "crash", other)]
    assert verdicts(report(4, "crash", CRASH, other), *past) == {1: "duplicate", 2: "duplicate"}


def test_text_alone_is_related_at_most_and_only_when_it_stands_out():
    title = "Support a description on gateway routes"
    assert verdicts(report(2, title), report(1, title), *unrelated(30)) == {1: "related"}
    alike = [report(n, f"Support a description on gateway routes {n}") for n in range(1, 15)]
    assert verdicts(report(20, title), *alike) == {}
    assert verdicts(report(2, "Support tags on every resource"), report(1, title)) == {}


def test_nobody_is_shown_their_own_issue_for_its_wording():
    ours = [report(n, "Support a description on routes", author="ann") for n in (1, 2)]
    assert verdicts(ours[1], ours[0]) == {}
    crashes = [report(n, "crash", CRASH, author="ann") for n in (1, 2)]
    assert verdicts(crashes[1], crashes[0]) == {1: "duplicate"}


def test_a_rare_word_outweighs_common_ones():
    past = [report(n, f"apply fails thing{n}") for n in range(1, 30)]
    past.append(report(30, "problem with `deletionProtection`"))
    assert numbers(matches(report(31, "apply fails: deletion_protection"), *past))[0] == 30


def test_of_two_alike_the_newer_ranks_first():
    past = [report(1, "Tags vanish", day=-900), report(2, "Tags vanish", day=-3)]
    assert numbers(matches(report(3, "Tags vanish"), *past)) == [2, 1]


def test_the_model_finds_meaning_and_reports_without_a_vector_still_match():
    index = indexed([report(1, "my automobile"), report(2, "my hound")], Topics())
    plain = report(3, "red paint")
    index.add(plain, encode([plain], None)[0])
    new = report(4, "red car")
    assert set(numbers(matches_in(index, new, Topics()))) == {1, 3}
    assert numbers(matches_in(index, new)) == [3]


@given(st.lists(st.tuples(st.text(max_size=30), st.text(max_size=200)), min_size=1, max_size=4))
def test_any_text_gives_scores_in_range_and_no_duplicate(texts):
    reports = [
        replace(report(n), title=title, prose=read_report(title, body).prose)
        for n, (title, body) in enumerate(texts * 2, 1)
    ]
    for match in matches(reports[-1], *reports):
        assert 0 <= match.score <= 1
        assert match.verdict != "duplicate"


def test_a_shared_resource_ranks_a_match_but_does_not_show_it():
    about = {"resources": ("demo_gateway",)}
    past = [report(1, "Gateway tags vanish", **about), report(2, "Gateway tags vanish")]
    first, second = matches(report(3, "Gateway tags are slow to load", **about), *past)
    assert (first.issue.number, first.verdict) == (1, None)
    assert first.score > second.score


def test_a_plugins_file_name_is_no_attribute():
    new, past = (report(n, f"terraform-provider-demo_v5.{n}.0 is slow") for n in (2, 1))
    assert [reason.text for reason in matches(new, past)[0].reasons] == ["similar title"]
