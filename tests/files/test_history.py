import gzip
import json
from datetime import UTC, datetime

import pytest
from hypothesis import given
from hypothesis import strategies as st

from bot.errors import BadInputError
from bot.files import history
from bot.files.history import read_history
from bot.values.issues import IssueRef

ISSUE = {"repo": "a/b", "number": 1, "created_at": "2024-01-02T03:04:05Z", "title": "Café"}
FROM_GH = {
    "number": 7,
    "title": "Plan crashes",
    "body": "It does.",
    "url": "https://github.com/acme/infra/issues/7",
    "createdAt": "2024-01-02T03:04:05Z",
    "closedAt": "2024-02-01T00:00:00Z",
    "state": "CLOSED",
    "stateReason": "NOT_PLANNED",
    "author": {"login": "ann", "name": "Ann"},
    "labels": [{"name": "bug", "color": "ff0000"}],
    "milestone": {"title": "v1.2.0"},
    "comments": [
        {
            "id": "IC_kwDO",
            "author": {"login": "bob"},
            "body": "Duplicate of #3",
            "createdAt": "2024-01-03T00:00:00Z",
            "url": "https://github.com/acme/infra/issues/7#issuecomment-42",
        }
    ],
}


def lines(*records):
    return "".join(json.dumps(record, ensure_ascii=False) + "\n" for record in records)


@pytest.fixture
def read(tmp_path):
    def read(content, repo=None):
        path = tmp_path / "history.jsonl"
        path.write_bytes(content if isinstance(content, bytes) else content.encode())
        return read_history(path, repo)

    return read


def test_json_lines(read):
    first, second = read(lines(ISSUE | {"body": None}, ISSUE | {"number": 2, "group": 5}))
    assert (first.issue.ref, first.issue.body, first.group) == (IssueRef("a/b", 1), "", None)
    assert first.issue.created_at == datetime(2024, 1, 2, 3, 4, 5, tzinfo=UTC)
    assert (second.group, second.issue.state) == ("5", "unknown")


def test_the_array_that_gh_prints(read):
    [record] = read(json.dumps([FROM_GH], indent=2), repo="not/used")
    issue, [comment] = record.issue, record.comments
    assert (str(issue.ref), issue.author, issue.state) == ("acme/infra#7", "ann", "not_planned")
    assert (issue.labels, issue.milestone, issue.comment_count) == (("bug",), "v1.2.0", 1)
    assert (comment.id, comment.author) == (42, "bob")


def test_pages_of_the_rest_api(read):
    rest = {"number": 1, "title": "x", "created_at": "2024-01-01T00:00:00Z", "comments": 3}
    rest |= {"user": {"login": "ann"}, "url": "https://api.github.com/repos/a/b/issues/1"}
    pull = rest | {"number": 2, "pull_request": {"url": "x"}}
    records = read(json.dumps([rest]) + json.dumps([pull]))
    assert [(str(r.issue.ref), r.issue.author, r.issue.pull_request) for r in records] == [
        ("a/b#1", "ann", False),
        ("a/b#2", "ann", True),
    ]


@pytest.mark.parametrize(
    "save",
    [
        lambda text: gzip.compress(text.encode()),
        lambda text: text.encode("utf-16"),
        lambda text: text.encode("cp1252"),
        lambda text: text.replace("\n", "\r\n\r\n").encode("utf-8-sig"),
        lambda text: text.rstrip().encode(),
    ],
)
def test_however_it_was_saved(read, save):
    text = lines(ISSUE, ISSUE | {"number": 2})
    assert read(save(text)) == read(text)


def test_the_repository_argument_fills_in(read):
    unnamed = lines(ISSUE | {"repo": None})
    assert read(unnamed, "c/d")[0].issue.ref == IssueRef("c/d", 1)
    with pytest.raises(BadInputError, match=r"line 1: .*--repo OWNER/NAME"):
        read(unnamed)


def test_the_later_of_two_copies_counts(read):
    [record] = read(lines(ISSUE, ISSUE | {"repo": "A/B", "title": "Edited"}))
    assert record.issue.title == "Edited"


def test_characters_that_a_database_refuses_are_replaced(read):
    [record] = read(json.dumps(ISSUE | {"body": "a\0b\ud83dc\u2028d"}))
    assert record.issue.body == "a\ufffdb\ufffdc\u2028d"


@pytest.mark.parametrize(
    ("wrong", "cause"),
    [
        (lines(ISSUE)[:40] + "\n", "cut short, or is not JSON"),
        ("[" * 100_000, "cut short, or is not JSON"),
        ("42\n", "expected an issue"),
        (lines(ISSUE | {"title": None}), "`title`: is missing"),
        (lines(ISSUE | {"created_at": "01/02/2024"}), "`created_at`"),
        (lines(ISSUE | {"number": 0}), "`number`"),
        (lines(ISSUE | {"repo": "../x"}), "not a repository"),
        (lines(ISSUE | {"state": "resolved"}), "`state`"),
        (lines(ISSUE | {"comments": [{"body": "x"}]}), "`comments.0.created_at`"),
    ],
    ids=range(9),
)
def test_a_wrong_record_is_named_by_file_and_line(read, wrong, cause):
    with pytest.raises(BadInputError, match=rf"history\.jsonl, line 2: .*{cause}"):
        read(lines(ISSUE) + wrong + lines(ISSUE))


@pytest.mark.parametrize("text", [json.dumps([ISSUE]), lines(ISSUE)])
def test_a_file_that_is_cut_anywhere_yields_nothing(read, text):
    for end in range(1, len(text.rstrip())):
        with pytest.raises(BadInputError, match="line 1"):
            read(text[:end])


def test_a_missing_empty_torn_or_oversized_file(read, tmp_path, monkeypatch):
    with pytest.raises(BadInputError, match=r"absent\.jsonl cannot be read"):
        read_history(tmp_path / "absent.jsonl")
    with pytest.raises(BadInputError, match="is empty"):
        read("\n")
    assert read("[]") == []
    with pytest.raises(BadInputError, match="cut short"):
        read(gzip.compress(lines(ISSUE).encode())[:-9])
    monkeypatch.setattr(history, "MAX_BYTES", 1000)
    with pytest.raises(BadInputError, match="larger than the limit"):
        read(gzip.compress(lines(ISSUE).encode() * 100))


JSON = st.recursive(
    st.none() | st.booleans() | st.integers() | st.floats() | st.text(max_size=8),
    lambda inner: st.lists(inner, max_size=2) | st.dictionaries(st.just("name"), inner),
)


@given(st.sampled_from([*FROM_GH, "repo", "group", "duplicate_of"]), JSON)
def test_any_value_in_any_field_is_read_or_refused_clearly(tmp_path_factory, key, value):
    path = tmp_path_factory.mktemp("any") / "history.json"
    path.write_text(json.dumps([FROM_GH | {key: value}]))
    try:
        outcome = len(read_history(path))
    except BadInputError as error:
        outcome = str(error).count("history.json, line 1: ")
    assert outcome == 1
