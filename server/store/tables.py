"""The schema. A change here needs a migration in migrations/versions/. Times are seconds since 1970."""

import secrets
import time
from typing import ClassVar, Literal

from sqlalchemy import JSON, Double, ForeignKey, MetaData, String
from sqlalchemy.orm import DeclarativeBase, Mapped, mapped_column, relationship

State = Literal["queued", "running", "done", "failed"]
EventName = Literal["progress", "figure", "removed", "failed"]
TokenKind = Literal["owner", "link", "session"]

# SQLite would otherwise hand out a deleted row's number again, and these numbers are cursors.
NEVER_REUSE_NUMBERS = {"sqlite_autoincrement": True}


def new_id() -> str:
    return secrets.token_hex(12)


class Base(DeclarativeBase):
    # Named constraints can be altered by later migrations.
    metadata = MetaData(
        naming_convention={
            "ix": "ix_%(table_name)s_%(column_0_name)s",
            "uq": "uq_%(table_name)s_%(column_0_name)s",
            "fk": "fk_%(table_name)s_%(column_0_name)s",
            "pk": "pk_%(table_name)s",
        }
    )
    type_annotation_map: ClassVar = {float: Double, State: String, EventName: String, TokenKind: String}


class Upload(Base):
    __tablename__ = "uploads"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    name: Mapped[str]
    created: Mapped[float] = mapped_column(default=time.time)


class Picture(Base):
    """The file as it came, until its job ends. Then only its pixels, and only while a figure needs them."""

    __tablename__ = "pictures"

    upload_id: Mapped[str] = mapped_column(ForeignKey("uploads.id", ondelete="CASCADE"), primary_key=True)
    data: Mapped[bytes]


class Job(Base):
    __tablename__ = "jobs"
    __table_args__ = NEVER_REUSE_NUMBERS

    id: Mapped[int] = mapped_column(primary_key=True)
    upload_id: Mapped[str] = mapped_column(ForeignKey("uploads.id", ondelete="CASCADE"), index=True)
    state: Mapped[State] = mapped_column(default="queued", index=True)
    stage: Mapped[str | None]
    message: Mapped[str | None]
    attempts: Mapped[int] = mapped_column(default=0)
    worker_id: Mapped[str | None]
    lease_ends: Mapped[float | None]

    upload: Mapped[Upload] = relationship(lazy="joined")


class Figure(Base):
    __tablename__ = "figures"
    __table_args__ = NEVER_REUSE_NUMBERS

    number: Mapped[int] = mapped_column(primary_key=True)
    id: Mapped[str] = mapped_column(unique=True, default=new_id)
    upload_id: Mapped[str] = mapped_column(ForeignKey("uploads.id"), index=True)
    revision: Mapped[int] = mapped_column(default=1)
    # The title and the doubts' messages repeat what `chart` holds, so that a list need not parse it.
    title: Mapped[str]
    doubts: Mapped[list[str]] = mapped_column(JSON)
    chart: Mapped[str] = mapped_column(deferred=True)

    upload: Mapped[Upload] = relationship(lazy="joined")


class Event(Base):
    __tablename__ = "events"
    __table_args__ = NEVER_REUSE_NUMBERS

    seq: Mapped[int] = mapped_column(primary_key=True)
    name: Mapped[EventName]
    payload: Mapped[dict[str, str]] = mapped_column(JSON)


class Worker(Base):
    """A worker whose models are loaded."""

    __tablename__ = "workers"

    id: Mapped[str] = mapped_column(primary_key=True)
    lease_ends: Mapped[float]


class Token(Base):
    __tablename__ = "tokens"

    digest: Mapped[str] = mapped_column(primary_key=True)
    kind: Mapped[TokenKind]
    expires: Mapped[float | None]
