"""The first schema."""

import time
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "1"
down_revision = None


def column(name: str, kind: Any = sa.String, *constraints: Any, **options: Any) -> sa.Column[Any]:
    return sa.Column(name, kind, *constraints, **{"nullable": False, **options})


def key(name: str = "id", kind: Any = sa.String) -> sa.Column[Any]:
    return column(name, kind, primary_key=True, autoincrement=False)


def reference(name: str, table: str, ondelete: str | None = "CASCADE", **options: Any) -> sa.Column[Any]:
    return column(name, sa.String, sa.ForeignKey(f"{table}.id", ondelete=ondelete), **options)


def upgrade() -> None:
    create_access()
    create_uploads()
    create_figures()
    op.create_table(
        "events",
        key("seq", sa.BigInteger),
        column("name"),
        column("audience"),
        column("figure_id", nullable=True, index=True),
        column("payload", sa.JSON),
        sa.Index("ix_events_audience", "audience", "seq"),
    )
    op.create_table("workers", key(), column("lease_ends", sa.Double))
    op.create_table("preferences", key("name"), column("value"))


def create_access() -> None:
    members = op.create_table(
        "members",
        key(),
        column("role"),
        column("name"),
        column("paired_by", nullable=True),
        column("created", sa.Double),
    )
    op.bulk_insert(members, [{"id": "owner", "role": "owner", "name": "the owner", "created": time.time()}])
    op.create_table(
        "tokens",
        key("digest"),
        reference("member_id", "members", index=True),
        column("kind"),
        column("expires", sa.Double, nullable=True),
    )
    op.create_table(
        "invitations",
        key("digest"),
        column("code_digest", unique=True),
        reference("inviter_id", "members"),
        column("role"),
        column("name"),
        reference("member_id", "members", nullable=True),
        column("expires", sa.Double),
    )
    op.create_table("wrong_codes", key(), column("address"), column("expires", sa.Double))
    op.create_table("revocations", key())


def create_uploads() -> None:
    op.create_table(
        "uploads",
        key(),
        reference("member_id", "members", "SET NULL", nullable=True),
        column("key", nullable=True),
        column("name"),
        column("created", sa.Double),
        sa.UniqueConstraint("member_id", "key"),
    )
    for table, part in (("file_parts", "position"), ("pictures", "page")):
        upload = reference("upload_id", "uploads", primary_key=True)
        op.create_table(table, upload, key(part, sa.BigInteger), column("data", sa.LargeBinary))
    op.create_table(
        "jobs",
        key("id", sa.BigInteger),
        reference("upload_id", "uploads", index=True),
        column("page", sa.BigInteger),
        column("priority", sa.BigInteger),
        column("state", index=True),
        column("stage", nullable=True),
        column("message", nullable=True),
        column("crashes", sa.BigInteger),
        column("ticket", nullable=True),
        column("worker_id", nullable=True),
        column("lease_ends", sa.Double, nullable=True),
    )


def create_figures() -> None:
    op.create_table(
        "figures",
        key(),
        column("number", sa.BigInteger, unique=True),
        reference("upload_id", "uploads", None, index=True),
        column("page", sa.BigInteger),
        column("revision", sa.BigInteger),
        column("title"),
        column("doubts", sa.JSON),
        column("chart"),
    )
    op.create_table(
        "deliveries",
        reference("member_id", "members", primary_key=True),
        reference("figure_id", "figures", primary_key=True, index=True),
    )
    op.create_table("collections", key(), column("title"), column("created", sa.Double))
    op.create_table(
        "collection_entries",
        reference("collection_id", "collections", primary_key=True),
        reference("figure_id", "figures", primary_key=True, index=True),
        column("position", sa.BigInteger),
    )
    op.create_table(
        "links",
        key(),
        column("digest", unique=True),
        reference("member_id", "members"),
        reference("figure_id", "figures", nullable=True, index=True),
        reference("collection_id", "collections", nullable=True),
        column("created", sa.Double),
    )
