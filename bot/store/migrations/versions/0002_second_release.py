"""What the second release adds."""

import sqlalchemy as sa
from alembic import context, op

from bot.store.redacting import redact_stored

revision = "0002"
down_revision = "0001"


def upgrade() -> None:
    if redact_stored(op.get_bind()):  # First, so that no later step copies a secret.
        context.config.attributes["redacted"] = True
    _keep_earlier_reports()
    _keep_judge_requests()
    _keep_comparisons()


def _keep_earlier_reports() -> None:
    op.add_column("issues", sa.Column("text_since", sa.Double(), nullable=True))
    op.execute("UPDATE issues SET text_since = updated_at")
    op.create_table(
        "earlier_reports",
        sa.Column("repository_id", sa.Integer(), nullable=False),
        sa.Column("number", sa.Integer(), nullable=False),
        sa.Column("since", sa.Double(), nullable=False),
        sa.Column("pinned", sa.Boolean(), nullable=False),
        sa.Column("comments", sa.JSON(), nullable=False),
        sa.Column("logs", sa.JSON(), nullable=False),
        sa.Column("title", sa.Text(), nullable=False),
        sa.Column("body", sa.Text(), nullable=False),
        sa.ForeignKeyConstraint(["repository_id"], ["repositories.id"], ondelete="CASCADE"),
        sa.ForeignKeyConstraint(
            ["repository_id", "number"],
            ["issues.repository_id", "issues.number"],
            ondelete="CASCADE",
        ),
        sa.PrimaryKeyConstraint("repository_id", "number"),
    )


def _keep_comparisons() -> None:
    op.add_column("traits", sa.Column("is_telling", sa.Boolean()))
    op.execute("UPDATE traits SET is_telling = (key IS NOT NULL) WHERE is_panic IS NOT NULL")
    op.drop_column("traits", "key")
    op.add_column("traits", sa.Column("answer", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("traits", sa.Column("digest", sa.Text(), nullable=False, server_default=""))
    op.add_column("traits", sa.Column("original", sa.Integer()))
    op.add_column("traits", sa.Column("alike", sa.JSON(none_as_null=True)))
    for name in ("seen_digest", "entry", "issue_rules", "entry_rules"):
        op.add_column("traits", sa.Column(name, sa.Text()))


def _keep_judge_requests() -> None:
    op.create_table(
        "judge_requests",
        sa.Column("id", sa.Integer(), primary_key=True),
        sa.Column("digest", sa.Text(), nullable=False),
        sa.Column("at", sa.Double(), nullable=False),
        sa.Column("capped", sa.Boolean(), nullable=False),
        sa.Column("repository_id", sa.Integer()),
        sa.Column("number", sa.Integer()),
        sa.Column("result", sa.Text(), nullable=False),
        sa.Column("answer", sa.JSON(none_as_null=True)),
        sa.Column("prompt_tokens", sa.Integer(), nullable=False, server_default="0"),
        sa.Column("completion_tokens", sa.Integer(), nullable=False, server_default="0"),
    )
    op.create_index("judge_requests_by_digest", "judge_requests", ["digest"])
