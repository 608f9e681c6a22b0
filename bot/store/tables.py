"""The schema as the queries see it. A change here needs a migration; a test holds them equal."""

from datetime import UTC, datetime

import sqlalchemy as sa


class Moment(sa.TypeDecorator[datetime]):
    """An aware time, as seconds since 1970, which both databases compare alike."""

    impl = sa.Double
    cache_ok = True

    def process_bind_param(self, value: datetime | None, dialect: sa.Dialect) -> float | None:
        return value.timestamp() if value else None

    def process_result_value(self, value: float | None, dialect: sa.Dialect) -> datetime | None:
        return None if value is None else datetime.fromtimestamp(value, UTC)


class Words(sa.TypeDecorator[str]):
    """Users' text, less what a database refuses: NUL, and halves of surrogate pairs."""

    impl = sa.Text
    cache_ok = True

    def process_bind_param(self, value: str | None, dialect: sa.Dialect) -> str | None:
        return value and value.replace("\0", "").encode(errors="replace").decode()


metadata = sa.MetaData()


def _owner(*, primary_key: bool = True) -> sa.Column[int]:
    target = sa.ForeignKey("repositories.id", ondelete="CASCADE")
    return sa.Column("repository_id", sa.Integer, target, primary_key=primary_key, nullable=False)


def _in_issue() -> sa.ForeignKeyConstraint:
    return sa.ForeignKeyConstraint(
        ["repository_id", "number"], ["issues.repository_id", "issues.number"], ondelete="CASCADE"
    )


repositories = sa.Table(
    "repositories",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("github_id", sa.BigInteger, unique=True),
    sa.Column("name", sa.Text, nullable=False),
    sa.Column("lowercase_name", sa.Text, nullable=False, unique=True),
    sa.Column("private", sa.Boolean, nullable=False),
    sa.Column("archived", sa.Boolean, nullable=False),
    sa.Column("default_branch", sa.Text, nullable=False),
    # Whether the bot acts here, as opposed to only searching it for another repository.
    sa.Column("served", sa.Boolean, nullable=False, server_default=sa.false()),
    sa.Column("installation_id", sa.BigInteger),
    sa.Column("lost_at", Moment),  # Since when a served repository has been out of reach.
    # Counters by which each process keeps its in-memory index current.
    sa.Column("revision", sa.BigInteger, nullable=False, server_default="0"),
    sa.Column("removals", sa.BigInteger, nullable=False, server_default="0"),
    sqlite_autoincrement=True,  # A forgotten repository's id is never reused.
)

issues = sa.Table(
    "issues",
    metadata,
    _owner(),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("github_id", sa.BigInteger),
    sa.Column("pull_request", sa.Boolean, nullable=False),
    sa.Column("merged", sa.Boolean, nullable=False),
    sa.Column("author", Words),
    sa.Column("state", sa.Text, nullable=False),
    sa.Column("locked", sa.Boolean, nullable=False),
    sa.Column("labels", sa.JSON, nullable=False),
    sa.Column("milestone", Words),
    sa.Column("milestone_closed", sa.Boolean, nullable=False),
    sa.Column("comment_count", sa.Integer, nullable=False),
    sa.Column("created_at", Moment, nullable=False),
    sa.Column("updated_at", Moment, nullable=False),
    sa.Column("closed_at", Moment),
    # Counts changes to the text of the issue, its comments and its logs.
    sa.Column("edition", sa.Integer, nullable=False, server_default="0"),
    sa.Column("title", Words, nullable=False),
    sa.Column("body", Words, nullable=False),
    sa.Column("text_since", Moment),  # From when it is known to have had this title and body.
    sa.Index("issues_by_creation", "repository_id", "created_at"),
    sa.Index("issues_by_state", "repository_id", "state", "number"),
)

comments = sa.Table(
    "comments",
    metadata,
    _owner(),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("id", sa.BigInteger, primary_key=True),
    sa.Column("author", Words),
    sa.Column("by_bot", sa.Boolean, nullable=False),
    sa.Column("edited", sa.Boolean, nullable=False),
    sa.Column("created_at", Moment, nullable=False),
    sa.Column("url", Words, nullable=False),
    sa.Column("body", Words, nullable=False),
    _in_issue(),
)

earlier_reports = sa.Table(
    "earlier_reports",
    metadata,
    _owner(),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("since", Moment, nullable=False),
    sa.Column("pinned", sa.Boolean, nullable=False),
    sa.Column("comments", sa.JSON, nullable=False),
    sa.Column("logs", sa.JSON, nullable=False),
    sa.Column("title", Words, nullable=False),
    sa.Column("body", Words, nullable=False),
    _in_issue(),
)

# The issues that each merged pull request says it closes.
closings = sa.Table(
    "closings",
    metadata,
    _owner(),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("closes", sa.Integer, primary_key=True),
    _in_issue(),
    sa.Index("closings_by_issue", "repository_id", "closes", "number"),
)

linked_logs = sa.Table(
    "linked_logs",
    metadata,
    _owner(),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("links_digest", sa.Text, nullable=False),
    sa.Column("final", sa.Boolean, nullable=False),
    sa.Column("problems", sa.JSON, nullable=False),
    sa.Column("secrets", sa.JSON, nullable=False),
    sa.Column("texts", sa.LargeBinary, nullable=False),  # A JSON list, compressed with zlib.
    _in_issue(),
)

# What was extracted from an issue. All of it can be made again from the three tables above.
readings = sa.Table(
    "readings",
    metadata,
    _owner(),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("edition", sa.Integer, nullable=False),
    sa.Column("revision", sa.BigInteger, nullable=False),
    sa.Column("extractor_version", sa.Integer, nullable=False),
    sa.Column("encoding_version", sa.Integer, nullable=False),
    sa.Column("facts", Words, nullable=False),  # JSON.
    sa.Column("thread_panics", Words, nullable=False),  # JSON.
    sa.Column("terms", sa.LargeBinary, nullable=False),
    sa.Column("vector", sa.LargeBinary),
    _in_issue(),
    sa.Index("readings_by_revision", "repository_id", "revision"),
)

# What groups issues into bugs. It is part of a reading, kept apart so that its rows are small.
# Revision 0001 named the table.
profiles = sa.Table(
    "traits",
    metadata,
    _owner(),
    sa.Column("number", sa.Integer, primary_key=True),
    sa.Column("created_at", Moment, nullable=False),  # These two spare a join with long rows.
    sa.Column("title", Words, nullable=False),
    sa.Column("component", Words),
    sa.Column("version", Words),
    sa.Column("is_panic", sa.Boolean),  # Null with neither panic nor error, as the next five are.
    sa.Column("is_telling", sa.Boolean),
    sa.Column("message", Words),
    sa.Column("culprit", Words),
    sa.Column("resource", Words),
    sa.Column("attribute", Words),
    sa.Column("claims", sa.JSON(none_as_null=True)),
    sa.Column("answer", sa.Integer, nullable=False, server_default="0"),
    sa.Column("digest", sa.Text, nullable=False, server_default=""),  # Of its title and facts.
    sa.Column("seen_digest", sa.Text),  # What that was when the next five were last cleared.
    sa.Column("original", sa.Integer),  # The matcher's answers, and the rules that they are by.
    sa.Column("alike", sa.JSON(none_as_null=True)),
    sa.Column("entry", Words),
    sa.Column("issue_rules", sa.Text),
    sa.Column("entry_rules", sa.Text),
    _in_issue(),
)

files = sa.Table(
    "files",
    metadata,
    _owner(),
    sa.Column("path", Words, primary_key=True),
    sa.Column("sha", sa.Text, nullable=False),
    sa.Column("content", sa.LargeBinary),  # Null for a folder.
)

memos = sa.Table(
    "memos",
    metadata,
    _owner(),
    sa.Column("kind", sa.Text, primary_key=True),
    sa.Column("key", Words, primary_key=True),
    sa.Column("value", sa.JSON, nullable=False),
    sa.Column("at", Moment, nullable=False),
)

decisions = sa.Table(
    "decisions",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    _owner(primary_key=False),
    sa.Column("number", sa.Integer, nullable=False),
    sa.Column("at", Moment, nullable=False),
    sa.Column("decision", Words, nullable=False),  # JSON.
    _in_issue(),
    sa.Index("decisions_by_issue", "repository_id", "number"),
)

writes = sa.Table(
    "writes",
    metadata,
    sa.Column("account", sa.BigInteger, nullable=False),
    sa.Column("repository_id", sa.Integer, nullable=False),
    sa.Column("at", Moment, nullable=False),
    sa.Index("writes_by_time", "account", "at"),
)

# It holds no report's text, and outlives its issue, as what was spent stays spent.
judge_requests = sa.Table(
    "judge_requests",
    metadata,
    sa.Column("id", sa.Integer, primary_key=True),
    sa.Column("digest", sa.Text, nullable=False),
    sa.Column("at", Moment, nullable=False),
    sa.Column("capped", sa.Boolean, nullable=False),  # It counts against the day's requests.
    sa.Column("repository_id", sa.Integer),
    sa.Column("number", sa.Integer),
    sa.Column("result", sa.Text, nullable=False),
    sa.Column("answer", sa.JSON(none_as_null=True)),
    sa.Column("prompt_tokens", sa.Integer, nullable=False, server_default="0"),
    sa.Column("completion_tokens", sa.Integer, nullable=False, server_default="0"),
    sa.Index("judge_requests_by_digest", "digest"),
)

pauses = sa.Table(
    "pauses",
    metadata,
    sa.Column("account", sa.BigInteger, primary_key=True, autoincrement=False),
    sa.Column("until", Moment, nullable=False),
)

workers = sa.Table(
    "workers",
    metadata,
    sa.Column("id", sa.Text, primary_key=True),
    sa.Column("seen_at", Moment, nullable=False),
)
