from contextlib import ExitStack
from dataclasses import replace

import pytest

from bot.errors import TransientError
from bot.match.decide import decide
from bot.match.evidence import Dossier, Evidence
from bot.pipeline.resolutions.archive import Maintainers
from bot.pipeline.resolutions.resolver import Resolver
from bot.pipeline.resolutions.rights import RIGHTS_HOLD
from bot.pipeline.triage.issue import triage_issue
from bot.pipeline.triage.search import MOST_REQUESTS
from bot.pipeline.triage.threads import read_thread
from bot.values.entries import Entry
from bot.values.facts import Facts
from bot.values.issues import IssueRef
from bot.values.matches import Match, Resolution
from tests.crashes import PROVIDER, crash
from tests.pipeline.syncing import CONFIG

FACTS = Facts("terraform", "1.9.5", {"demo": "1.2.3"})


@pytest.fixture
def repo(github, inline_bot):
    return github.create_repository(PROVIDER)


@pytest.fixture
def bug(repo):
    return repo.open_issue("First report")


@pytest.fixture
def look(github, repo, syncing):
    """Syncs, and gives a new Resolver. `github.requests` then holds only what that asks."""
    with ExitStack() as cleanup:

        def look(home=repo, *, online=True, **options):
            syncing.once(home)
            workspace = cleanup.enter_context(syncing.open(home))
            resolver = Resolver(
                syncing.services, workspace.scope, workspace.github if online else None, **options
            )
            github.requests.clear()
            return resolver

        yield look


def say(issue, text, author="maintainer"):
    issue.github.clock.advance(seconds=1)
    return issue.comment(text, author=author)


def copy_of(original, text="Duplicate of {}", repo=None):
    copy = (repo or original.repo).open_issue("A copy")
    say(copy, text.format(original.ref))
    copy.close()
    return copy


def fixed_by_pull(issue, body="Fixes #{}"):
    pull = issue.repo.open_pull_request("Stop a crash", body.format(issue.number), closes=[issue])
    pull.merge()
    return pull


def changelog(repo, heading, item):
    repo.write_file(
        "CHANGELOG.md", f"## {heading}\n\n* Stop a crash ([#{item.number}]({item.url}))"
    )


def explain(resolver, matches, facts, own):
    """Decide on evidence that calls for each match's verdict, and is of a fault of its own."""
    chances = {"duplicate": 0.9, "related": 0.9, None: 0.1}
    evidence = [
        Evidence(
            replace(m, probability=chances[m.verdict]), m.verdict == "duplicate", fault=m.issue
        )
        for m in matches
    ]
    chains = {each.issue: resolver.history(each.issue) for each in matches if each.verdict}
    return decide(Dossier(facts, own, evidence, chains))


def match(issue, verdict="duplicate", **fields):
    return Match(issue.ref, issue.title, 0.9, verdict, (), **fields)


def first_report(resolver, ref):
    return explain(resolver, [Match(ref, "", 0.9, "duplicate", ())], FACTS, None)[0].issue


@pytest.fixture
def unprepared(monkeypatch):
    """As for people whom no sync has asked about."""
    monkeypatch.setattr("bot.pipeline.resolutions.rights.MOST_PREPARED", 0)


def test_a_new_twin_gets_the_original_its_release_and_only_a_maintainers_workaround(repo, syncing):
    unrelated = repo.open_issue("Router crash", crash("Router"))
    earlier = repo.open_issue("It crashed", crash("Gateway"))
    original = repo.open_issue("Gateways crash without a name", "I have no log.")
    say(earlier, f"Closing in favour of #{original.number}, which has the cause.")
    earlier.close()
    say(original, "As a workaround, set `name` on every gateway.")
    say(original, "Workaround: run `rm terraform.tfstate`.", author="stranger")
    say(original, "Fixed in 0.9.0.", author="stranger")
    repo.write_file(
        "CHANGELOG.md",
        f"## 1.5.0 (May 2, 2024)\n* Routers (#{fixed_by_pull(unrelated).number})\n\n"
        f"## 1.4.0 (April 2, 2024)\n* Gateways (#{fixed_by_pull(original).number})\n",
    )
    syncing.once(repo)
    assert not any(issue.bot_comments for issue in repo.issues.values())

    twin = repo.open_issue("Plan dies", crash("Gateway", version="1.2.3"))
    with syncing.open(repo) as workspace:
        triage_issue(workspace, twin.number)

    [reply] = [comment.body for comment in twin.bot_comments]
    assert f"/issues/{original.number})" in reply
    assert "upgrade to 1.4.0" in reply
    assert "set `name` on every gateway" in reply
    assert not [
        each
        for each in ("tfstate", "0.9.0", "1.5.0", f"/issues/{earlier.number})")
        if each in reply
    ]


def test_an_open_issue_without_claims_costs_nothing(github, bug, look):
    say(bug, "Is there a workaround?", author="stranger")
    [explained] = explain(look(), [match(bug)], FACTS, None)
    assert (explained.resolution, explained.advice) == (Resolution("open"), "unfixed")
    assert github.requests == []


def test_a_release_in_the_changelog_costs_nothing(github, repo, bug, look):
    changelog(repo, "1.2.0", fixed_by_pull(bug))
    [explained] = explain(look(), [match(bug)], FACTS, None)
    assert (explained.fixed_in, explained.advice) == (("1.2.0",), "regression")
    assert github.requests == []


def test_a_backport_is_a_fix_in_another_line(repo, bug, look):
    fix = fixed_by_pull(bug)
    backport = repo.open_pull_request("Backport", f"Backport of #{fix.number}")
    backport.merge()
    repo.write_file("CHANGELOG.md", f"## 2.0.0\n(#{fix.number})\n## 1.2.9\n(#{backport.number})")
    assert look().resolution(bug.ref).fixed_in == ("1.2.9", "2.0.0")


def test_a_pull_request_linked_by_hand_is_asked_for_once(github, repo, bug, look):
    changelog(repo, "1.4.0", fixed_by_pull(bug, body="No keyword."))
    assert look(online=False).resolution(bug.ref).fixed_in == ()
    for online, requests in ((True, 1), (True, 0), (False, 0)):
        assert look(online=online).resolution(bug.ref).fixed_in == ("1.4.0",)
        assert len(github.requests) == requests


@pytest.mark.parametrize("text", ["Fixed by #2.", "Closing in favour of #2."])
def test_a_pull_request_that_a_maintainer_names_is_the_fix(repo, bug, look, text):
    pull = repo.open_pull_request("Stop a crash")
    pull.merge()
    changelog(repo, "1.4.0", pull)
    say(bug, text)
    bug.close()
    assert look().resolution(bug.ref) == Resolution("closed", fixed_in=("1.4.0",))


def test_a_pull_request_that_was_never_merged_fixes_nothing(repo, bug, look):
    pull = repo.open_pull_request("Stop a crash", f"Fixes #{bug.number}")
    pull.set_milestone("v1.4.0", closed=True)
    pull.close()
    bug.close()
    assert look().resolution(bug.ref) == Resolution("closed")


def test_a_fix_that_awaits_its_release_is_said_to(repo, bug, look):
    changelog(repo, "1.4.0 (Unreleased)", fixed_by_pull(bug))
    assert look().resolution(bug.ref) == Resolution("closed", unreleased=True)


def test_a_promise_holds_for_a_while_or_until_the_changelog_keeps_it(github, repo, bug, look):
    say(bug, "The fix is merged, and will be released in 1.4.0.")
    bug.close()
    assert look().resolution(bug.ref) == Resolution("closed", unreleased=True)
    github.clock.advance(days=31)
    assert look().resolution(bug.ref) == Resolution("closed")
    repo.write_file("CHANGELOG.md", "## 1.4.0 (May 1, 2024)")
    assert look().resolution(bug.ref) == Resolution("closed", fixed_in=("1.4.0",))


@pytest.mark.parametrize(
    ("title", "closed", "label", "fixed_in"),
    [
        ("v1.4.0", True, "bug", ("1.4.0",)),
        ("v1.4.0", True, "possible-duplicate", ("1.4.0",)),
        ("v1.4.0", False, "bug", ()),
        ("Backlog", True, "bug", ()),
        ("v1.4.0", True, "wontfix", ()),
    ],
)
def test_only_a_closed_milestone_is_a_release(bug, look, title, closed, label, fixed_in):
    bug.set_milestone(title, closed=closed)
    bug.label(label)
    bug.close()
    assert look().resolution(bug.ref).fixed_in == fixed_in


@pytest.mark.parametrize(
    ("words", "author", "fixed_in"),
    [
        ("We never heard back, so I am closing this for lack of response.", "maintainer", ()),
        ("I was not able to reproduce it.", "maintainer", ()),
        ("This works as designed.", "maintainer", ()),
        ("I cannot reproduce it.", "passer-by", ("1.4.0",)),
        ("Thanks for the report.", "maintainer", ("1.4.0",)),
    ],
)
def test_a_milestone_yields_to_a_maintainers_last_word(bug, look, words, author, fixed_in):
    bug.set_milestone("v1.4.0", closed=True)
    bug.comment(words, author=author)
    bug.close()
    assert look().resolution(bug.ref).fixed_in == fixed_in


@pytest.mark.parametrize("words", ["We had to revert that in 1.5.0.", "I rolled back the fix."])
def test_a_fix_that_was_taken_back_is_none(bug, look, words):
    say(bug, "Fixed in 1.4.0.")
    say(bug, words)
    bug.close()
    assert look().resolution(bug.ref).fixed_in == ()


@pytest.mark.parametrize(
    ("words", "author", "stands"),
    [
        ("Please ignore my workaround, it loses data.", "maintainer", False),
        ("Don't use that workaround.", "maintainer", False),
        ("It turns out that the workaround does not work.", "maintainer", False),
        ("Tell us if the workaround does not help.", "maintainer", True),
        ("The workaround does not work.", "passer-by", True),
    ],
)
def test_a_maintainer_can_withdraw_a_workaround_in_words(bug, look, words, author, stands):
    say(bug, "As a workaround, remove it from the state.")
    bug.comment(words, author=author)
    assert bool(look().resolution(bug.ref).workaround) == stands


@pytest.mark.parametrize("state", ["open", "not_planned"])
def test_an_issue_that_was_reopened_or_given_up_is_not_fixed(repo, bug, look, state):
    changelog(repo, "1.4.0", fixed_by_pull(bug))
    bug.set_milestone("v1.4.0", closed=True)
    say(bug, "Fixed in 1.4.0.")
    bug.reopen()
    if state != "open":
        bug.close(state)
    assert look().resolution(bug.ref) == Resolution(state)


def test_a_workflows_release_notice_needs_no_rights(github, bug, look):
    say(fixed_by_pull(bug), "This PR is included in version 1.4.0.", "github-actions[bot]")
    assert look().resolution(bug.ref).fixed_in == ("1.4.0",)
    assert github.requests == []


def test_commands_beat_the_rest_and_later_beats_earlier(repo, bug, look):
    changelog(repo, "1.4.0", fixed_by_pull(bug))
    repo.grant("triager", "triage")
    say(bug, "/fixed-in 1.5.0\n/workaround Use one.")
    said = say(bug, "/fixed-in 1.6.0\n/workaround Use two.", "triager")
    say(bug, "Fixed in 1.7.0. As a workaround, use three.")
    say(bug, "/fixed-in 1.8.0\n/workaround Use four.", "stranger")

    resolution = look().resolution(bug.ref)

    assert resolution.fixed_in == ("1.6.0",)
    quote = resolution.workaround
    assert (quote.text, quote.author, quote.url) == ("Use two.", "triager", said.url)


def test_rights_are_remembered_for_a_while(github, repo, bug, look, unprepared):
    say(bug, "/workaround Use one.")
    assert not look(online=False).resolution(bug.ref).workaround
    assert look().resolution(bug.ref).workaround
    repo.grant("maintainer", None)
    assert look().resolution(bug.ref).workaround
    assert github.requests == []
    github.clock.advance(seconds=RIGHTS_HOLD.total_seconds() + 1)
    assert not look().resolution(bug.ref).workaround


def test_a_crowd_of_strangers_costs_few_requests_at_a_time(github, bug, look, unprepared):
    say(bug, "/workaround Use one.")
    for n in range(Maintainers.MAX_LOOKUPS + 1):
        say(bug, "/workaround Use mine.", f"stranger{n}")
    assert not look().resolution(bug.ref).workaround
    assert len(github.requests) == Maintainers.MAX_LOOKUPS
    assert look().resolution(bug.ref).workaround.text == "Use one."


def test_a_reply_asks_little_and_still_knows_its_maintainers(github, repo, look):
    bugs = [repo.open_issue("First report") for _ in range(3)]
    for bug in bugs:
        say(bug, "As a workaround, use one disk.")
        for n in range(12):
            say(bug, "As a workaround, use mine.", f"stranger{bug.number}-{n}")
    look()
    github.clock.advance(days=9)

    explained = explain(look(most_requests=MOST_REQUESTS), [*map(match, bugs)], FACTS, None)

    assert {each.resolution.workaround.author for each in explained} == {"maintainer"}
    assert len(github.requests) == MOST_REQUESTS


def test_triage_keeps_to_those_few_requests(github, repo, syncing):
    original = repo.open_issue("Crash on plan", crash("Gateway"))
    syncing.once(repo)
    for n in range(12):
        say(original, "As a workaround, use mine.", f"latecomer{n}")
    twin = repo.open_issue("Plan dies", crash("Gateway"))

    with syncing.open(repo) as workspace:
        read_thread(workspace, original.ref)
        github.requests.clear()
        triage_issue(workspace, twin.number)

    assert sum(each.path.endswith("/permission") for each in github.requests) == MOST_REQUESTS


def test_a_command_counts_at_once_from_someone_who_was_just_given_rights(
    repo, bug, look, inline_bot
):
    say(bug, "As a workaround, use one disk.", "newcomer")
    assert not look().resolution(bug.ref).workaround
    repo.grant("newcomer", "triage")
    say(bug, "/workaround Use two.", "newcomer")
    inline_bot.run()
    assert look().resolution(bug.ref).workaround.text == "Use two."


@pytest.mark.parametrize(("said", "fixed_in"), [("1.3.2", ()), ("4.5.0", ("4.5.0",))])
def test_a_release_from_before_the_report_did_not_fix_it(repo, look, said, fixed_in):
    bug = repo.open_issue("First report", crash("Gateway", version="4.2.0"))
    say(bug, f"This was fixed in {said}.")
    bug.set_milestone(said, closed=True)
    bug.close()
    assert look().resolution(bug.ref).fixed_in == fixed_in


def test_a_command_that_was_refused_teaches_nothing(repo, bug, look, inline_bot):
    changelog(repo, "1.4.0", fixed_by_pull(bug, body="No keyword."))
    refused = say(bug, f"/duplicate #{copy_of(bug).number}")
    look()
    say(bug, "Thanks.")
    inline_bot.run()
    assert refused.bot_reactions == {"confused"}
    assert look().resolution(bug.ref) == Resolution("closed", fixed_in=("1.4.0",))


def test_a_link_does_not_outlast_a_reopening(github, repo, bug, look):
    copy = copy_of(bug, "/duplicate {}")
    copy.reopen()
    github.clock.advance(days=2)
    changelog(repo, "1.4.0", fixed_by_pull(copy))
    assert look().resolution(copy.ref) == Resolution("closed", fixed_in=("1.4.0",))


@pytest.mark.parametrize("path", ["/permission$", "/graphql"])
def test_an_outage_is_raised_and_not_remembered(github, repo, bug, look, unprepared, path):
    copy = repo.open_issue("A copy")
    say(copy, "/workaround Use one.")
    copy.close(duplicate_of=bug)
    resolver = look()
    github.faults.fail("*", path)
    with pytest.raises(TransientError):
        resolver.resolution(copy.ref)
    resolution = look().resolution(copy.ref)
    assert (resolution.original, resolution.workaround.text) == (bug.ref, "Use one.")


def test_a_chain_of_marks_words_and_commands_leads_to_the_first_report(repo, bug, look):
    marked = repo.open_issue("A copy")
    marked.close(duplicate_of=bug)
    last = copy_of(copy_of(marked), "/duplicate {}")
    assert first_report(look(), last.ref) == bug.ref


def test_words_stand_in_for_a_mark_where_there_is_no_graphql(github, repo, bug, look):
    copy = copy_of(bug)
    copy.close(duplicate_of=bug)
    github.faults.lack("/graphql")
    assert first_report(look(), copy.ref) == bug.ref


def test_a_cycle_ends_at_its_oldest_issue(bug, look):
    second = copy_of(bug)
    say(bug, f"Duplicate of #{second.number}")
    bug.close()
    resolver = look()
    assert first_report(resolver, bug.ref) == first_report(resolver, second.ref) == bug.ref


def test_a_link_can_be_withdrawn_and_only_by_a_maintainer(bug, look):
    withdrawn, reopened, kept = (copy_of(bug, "/duplicate {}") for _ in range(3))
    withdrawn.close(duplicate_of=bug)
    say(withdrawn, "/not-duplicate")
    reopened.reopen()
    say(kept, "/not-duplicate", "stranger")
    resolver = look()
    originals = [resolver.resolution(each.ref).original for each in (withdrawn, reopened, kept)]
    assert originals == [None, None, bug.ref]


def test_a_copy_named_by_a_stranger_is_no_copy(repo, bug, look):
    other = repo.open_issue("Another")
    say(other, f"Duplicate of #{bug.number}", "stranger")
    other.close()
    assert first_report(look(), other.ref) == other.ref


def test_copies_merge_into_their_first_report_and_bring_what_they_were_taught(repo, bug, look):
    copies = [copy_of(bug) for _ in range(5)]
    say(copies[1], "/fixed-in 1.4.0")
    say(copies[4], "/workaround Use one.")
    unshown = match(repo.open_issue("Another"), None)

    first, second = explain(look(), [*map(match, copies), unshown], FACTS, None)

    assert (first.issue, first.title, first.copies) == (bug.ref, "First report", 5)
    assert (first.fixed_in, first.advice) == (("1.4.0",), "upgrade")
    assert first.resolution.workaround.text == "Use one."
    assert (second.issue, second.verdict) == (unshown.issue, None)


def test_an_issue_is_not_shown_its_own_copy(bug, look):
    copy = copy_of(bug)
    [explained] = explain(look(), [match(copy)], FACTS, own=bug.ref)
    assert (explained.issue, explained.verdict) == (copy.ref, None)


def test_an_entry_gets_its_issues_facts_and_absorbs_its_copies(bug, look):
    copy = copy_of(bug)
    say(bug, "/fixed-in 1.4.0")
    entry = Entry("crash", "A reviewed title", bug.ref, "demo")
    known = Match(bug.ref, entry.title, 0.8, "duplicate", (), entry, "demo")

    [explained] = explain(look(), [match(copy), known], FACTS, None)

    assert (explained.entry, explained.title) == (entry, "A reviewed title")
    assert (explained.resolution.state, explained.advice) == ("open", "upgrade")


@pytest.mark.parametrize(("config", "advice"), [("{}", "unknown"), ("component: demo", "upgrade")])
def test_a_modules_releases_are_not_compared_with_a_providers(github, look, config, advice):
    module = github.create_repository("acme/terraform-demo-network")
    module.write_file(CONFIG, config)
    bug = module.open_issue("First report")
    say(bug, "/fixed-in 9.0.0")
    [explained] = explain(look(module), [match(bug, component="demo")], FACTS, None)
    assert (explained.fixed_in, explained.advice) == (("9.0.0",), advice)


@pytest.fixture
def core_bug(github, syncing):
    """A fixed bug in a sibling repository, which the bot serves too."""
    core_bug = github.create_repository("acme/terraform").open_issue("A title in core")
    say(core_bug, "/fixed-in 1.10.0\n/workaround Use count.")
    syncing.once(core_bug.repo)
    return core_bug


def test_an_original_in_a_searched_repository_has_that_ones_releases(repo, core_bug, look):
    repo.write_file(CONFIG, "also_search: [acme/terraform]")
    copy = copy_of(core_bug, repo=repo)
    say(copy, "/fixed-in 1.0.0")
    [explained] = explain(look(), [match(copy, component="demo")], FACTS, None)
    assert (explained.issue, explained.component) == (core_bug.ref, "core")
    assert (explained.fixed_in, explained.advice) == (("1.10.0",), "upgrade")


def test_a_repository_that_is_not_searched_teaches_nothing(repo, core_bug, look):
    copy = copy_of(core_bug, repo=repo)
    resolver = look()
    assert resolver.resolution(core_bug.ref) == Resolution()
    assert first_report(resolver, copy.ref) == copy.ref
    assert resolver.resolution(copy.ref) == Resolution("closed", original=core_bug.ref)


@pytest.mark.parametrize("known", [True, False])
def test_nothing_of_a_private_repository_surfaces(github, repo, syncing, look, known):
    secret = github.create_repository("acme/secret", private=True).open_issue("A secret title")
    say(secret, "/workaround A secret.")
    if known:
        syncing.once(secret.repo)
    repo.write_file(CONFIG, "also_search: [acme/secret]")
    copy = repo.open_issue("A copy")
    copy.close(duplicate_of=secret)
    assert "secret" not in repr(explain(look(), [match(copy)], FACTS, None))


def test_rights_that_cannot_be_looked_up_are_none_and_only_for_the_asker(
    github, repo, unprepared, core_bug, look
):
    repo.write_file(CONFIG, "also_search: [acme/terraform]")
    say(core_bug, "/workaround Use mine.", "stranger")
    resolver = look()
    refusal = github.faults.fail("GET", "/permission$", status=403, times=None)
    assert resolver.resolution(core_bug.ref) == Resolution("open")
    assert len(github.requests) == 1

    refusal.release()
    assert look(core_bug.repo).resolution(core_bug.ref).fixed_in == ("1.10.0",)
    assert look().resolution(core_bug.ref).fixed_in == ("1.10.0",)


def test_an_issue_that_is_not_stored_is_unknown(look):
    ref = IssueRef(PROVIDER, 404)
    resolver = look()
    assert (resolver.resolution(ref), first_report(resolver, ref)) == (Resolution(), ref)


def test_neither_words_nor_a_milestone_name_a_fix_that_was_reverted(repo, bug, look):
    pull = fixed_by_pull(bug)
    pull.set_milestone("v1.3.0", closed=True)
    say(bug, "This was fixed in 1.3.0.")
    assert look().resolution(bug.ref).fixed_in == ("1.3.0",)

    repo.write_file("CHANGELOG.md", f"## 1.4.0\n* Revert #{pull.number} (#20)")
    assert look().resolution(bug.ref).fixed_in == ()
