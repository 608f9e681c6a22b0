"""A bug's later reports, from webhook to comment: what they know reaches the next reporter."""

import re

import pytest

from tests.crashes import PROVIDER, crash


@pytest.fixture
def report(github, inline_bot):
    repo = github.create_repository(PROVIDER)

    def report(version="1.2.3"):
        inline_bot.run()
        github.clock.advance(days=1)
        issue = repo.open_issue("Plan dies", crash("Gateway", version))
        inline_bot.run()
        return issue

    return report


def fixed(issue, version):
    issue.comment(f"Fixed in {version}.", author="maintainer")
    issue.close()


def reply(issue):
    return issue.bot_comments[0].body


def cited(issue):
    return [int(number) for number in re.findall(r"\*\*\[#(\d+)\]", reply(issue))]


def test_what_is_taught_on_a_second_report_reaches_the_third(report):
    first, second = report(), report()
    second.comment("/fixed-in 1.4.0\n/workaround Name the gateway.", author="maintainer")
    third = report()
    assert cited(third) == [first.number]
    assert "Name the gateway." in reply(third)
    assert "upgrade to 1.4.0" in reply(third)


def test_a_bug_that_came_back_and_was_fixed_again_is_no_regression(report):
    fixed(report(), "1.4.0")
    again = report("1.7.0")
    assert "possible-regression" in again.labels
    fixed(again, "1.9.0")

    between, after = report("1.8.0"), report("1.9.1")

    assert (cited(between), between.labels) == ([again.number], {"crash", "possible-duplicate"})
    assert "upgrade to 1.9.0" in reply(between)
    assert "possible-regression" in after.labels


def test_a_first_report_that_was_given_up_yields_to_the_one_that_was_fixed(report):
    report().close("not_planned")
    second = report()
    fixed(second, "1.4.0")
    third = report()
    assert cited(third) == [second.number]
    assert "upgrade to 1.4.0" in reply(third)


@pytest.mark.parametrize(("author", "obeyed"), [("maintainer", True), ("stranger", False)])
def test_the_twin_of_a_report_that_was_set_apart_repeats_that_one(report, author, obeyed):
    wrong, apart = report(), report()
    apart.comment("/not-duplicate", author=author)
    twin = report()
    assert cited(twin) == [apart.number if obeyed else wrong.number]


def test_a_twin_that_is_open_comes_before_a_first_report_that_was_given_up(report):
    first = report()
    first.close("not_planned")
    second = report()
    assert cited(report()) == [second.number, first.number]
