from tests.crashes import crash


def test_a_scheduled_run_has_the_tally_by_month_even_after_a_lost_cache(github, repo, runner):
    first, other = (repo.open_issue("Crash", crash(each)) for each in ("Gateway", "Router"))
    runner.schedule()
    for original in (first, other):
        github.clock.advance(days=31)
        twin = repo.open_issue("Crash", crash("Gateway"))
        assert "replies fared" not in runner.event().summary
        twin.bot_comments[0].react("+1")
        twin.close(duplicate_of=original)
        runner.event()

    def rows():
        table = [line for line in runner.schedule().summary.splitlines() if line.startswith("| ")]
        return [row.strip("| ").split(" | ")[1:] for row in table[2:]]

    right, wrong = (
        f"<details><summary>1</summary>[#{n}]({repo.issues[n].url})</details>" for n in (3, 4)
    )
    expected = [
        [wrong, "0", wrong, "0", wrong, "0", "0"],
        [right, right, "0", "0", "0", right, "0"],
    ]
    assert rows() == expected
    runner.cache.unlink()
    assert rows() == expected
