"""The schema. A change here needs a migration in migrations/versions/. Times are seconds since 1970."""

import secrets
import time
from typing import Any, ClassVar, Literal

from sqlalchemy import JSON, BigInteger, Double, ForeignKey, Index, MetaData, String, UniqueConstraint, func, select
from sqlalchemy.orm import DeclarativeBase, InstrumentedAttribute, Mapped, Session, mapped_column, relationship

Role = Literal["owner", "caregiver", "tablet"]
State = Literal["queued", "running", "done", "failed"]
# A "blank" page holds no chart, which is no failure while another page does.
JobState = State | Literal["blank"]
# "access" goes to no client: it tells each web node to check its sockets' tokens again.
EventName = Literal[
    "progress", "figure", "done", "failed", "removed", "status", "collections", "mode", "paired", "reset", "access"
]
# TOUCHPLOT_TOKEN; the link printed at start; a later link; an owner's browser; a paired device.
TokenKind = Literal["owner", "start", "link", "session", "device"]

# The owner's id. The first migration adds the row.
OWNER = "owner"
ID_PATTERN = f"[0-9a-f]{{24}}|{OWNER}"
# Above every number that a client keeps. Up to here, JavaScript holds whole numbers exactly.
MAX_NUMBER = 2**53


def new_id() -> str:
    return secrets.token_hex(12)


def next_number(session: Session, column: InstrumentedAttribute[int]) -> int:
    """Above every number in the column, and at least the time in microseconds.

    Numbers are cursors that clients keep. The clock keeps them rising past a deletion or a restored backup.
    """
    return max((session.scalar(select(func.max(column))) or 0) + 1, time.time_ns() // 1000)


def belongs_to(target: str, **options: Any) -> Mapped[Any]:
    return mapped_column(ForeignKey(target, ondelete="CASCADE"), **options)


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
    type_annotation_map: ClassVar[dict[Any, Any]] = {
        int: BigInteger,
        float: Double,
        Role: String,
        JobState: String,
        EventName: String,
        TokenKind: String,
    }


class Member(Base):
    """The owner, a caregiver or a reader's tablet."""

    __tablename__ = "members"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    role: Mapped[Role]
    name: Mapped[str]
    # A name, which outlives its member.
    paired_by: Mapped[str | None]
    # Its figures tell no computed conclusions.
    test_mode: Mapped[bool] = mapped_column(default=False)
    created: Mapped[float] = mapped_column(default=time.time)


class Token(Base):
    __tablename__ = "tokens"

    digest: Mapped[str] = mapped_column(primary_key=True)
    member_id: Mapped[str] = belongs_to("members.id", index=True)
    kind: Mapped[TokenKind]
    expires: Mapped[float | None]


class Invitation(Base):
    """Can be used once, by its long secret or by its short code."""

    __tablename__ = "invitations"

    digest: Mapped[str] = mapped_column(primary_key=True)
    code_digest: Mapped[str] = mapped_column(unique=True)
    inviter_id: Mapped[str] = belongs_to("members.id")
    role: Mapped[Role]
    name: Mapped[str]
    # Set when it lets in a member who exists already.
    member_id: Mapped[str | None] = belongs_to("members.id")
    expires: Mapped[float]


class WrongCode(Base):
    __tablename__ = "wrong_codes"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    address: Mapped[str]
    expires: Mapped[float]


class Revocation(Base):
    """The id of a member or a link, or a token's digest, that no restored backup may bring back."""

    __tablename__ = "revocations"

    id: Mapped[str] = mapped_column(primary_key=True)


class Upload(Base):
    __tablename__ = "uploads"
    __table_args__ = (UniqueConstraint("member_id", "key"),)

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    member_id: Mapped[str | None] = mapped_column(ForeignKey("members.id", ondelete="SET NULL"))
    # The sender's own name for it, with which a second try is recognised.
    key: Mapped[str | None]
    name: Mapped[str]
    # Which pages to read, as it was typed, and how many the file has once a worker has opened it.
    pages: Mapped[str | None]
    page_count: Mapped[int | None]
    created: Mapped[float] = mapped_column(default=time.time)


class FilePart(Base):
    """The file, while a page of it is unread or may be tried again. In parts, so that it is never held whole."""

    __tablename__ = "file_parts"

    upload_id: Mapped[str] = belongs_to("uploads.id", primary_key=True)
    position: Mapped[int] = mapped_column(primary_key=True)
    data: Mapped[bytes]


class Picture(Base):
    """A page's pixels alone, kept while a figure or a failed upload needs them."""

    __tablename__ = "pictures"

    upload_id: Mapped[str] = belongs_to("uploads.id", primary_key=True)
    page: Mapped[int] = mapped_column(primary_key=True)
    data: Mapped[bytes]
    thumbnail: Mapped[bytes | None]


class Job(Base):
    """The reading of one page, or an errand: other work that needs the page."""

    __tablename__ = "jobs"
    __table_args__ = (Index(None, "upload_id", "state"), Index(None, "state", "priority", "crashes", "id"))

    id: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    upload_id: Mapped[str] = belongs_to("uploads.id")
    page: Mapped[int]
    priority: Mapped[int]
    # As JSON, for `errands.parse`.
    errand: Mapped[str | None]
    state: Mapped[JobState] = mapped_column(default="queued")
    stage: Mapped[str | None]
    message: Mapped[str | None]
    # How many workers have died holding it.
    crashes: Mapped[int] = mapped_column(default=0)
    # New for each claim. A worker's writes count only while it matches.
    ticket: Mapped[str | None]
    worker_id: Mapped[str | None]
    lease_ends: Mapped[float | None]


class Figure(Base):
    """All that a list shows or searches. The chart lies apart, so that a search reads little."""

    __tablename__ = "figures"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    number: Mapped[int] = mapped_column(unique=True)
    upload_id: Mapped[str] = mapped_column(ForeignKey("uploads.id"), index=True)
    page: Mapped[int]
    revision: Mapped[int] = mapped_column(default=1)
    # These five repeat what the chart holds.
    title: Mapped[str]
    doubts: Mapped[list[str]] = mapped_column(JSON)
    doubtful: Mapped[bool]
    checked: Mapped[bool]
    words: Mapped[str]
    # The names of whoever made this revision, and of a tablet that waits for a check.
    changed_by: Mapped[str | None]
    asked_by: Mapped[str | None]
    binned: Mapped[bool] = mapped_column(default=False)

    upload: Mapped[Upload] = relationship(lazy="joined")


class Content(Base):
    __tablename__ = "contents"

    figure_id: Mapped[str] = belongs_to("figures.id", primary_key=True)
    chart: Mapped[str]
    thumbnail: Mapped[bytes | None] = mapped_column(deferred=True)


class Cutout(Base):
    """A figure's picture, blank outside these corners. It is made again whenever it is missing."""

    __tablename__ = "cutouts"

    figure_id: Mapped[str] = belongs_to("figures.id", primary_key=True)
    corners: Mapped[list[list[float]]] = mapped_column(JSON)
    data: Mapped[bytes]


class Step(Base):
    """One correction. It holds the chart from before it, or once it is undone the chart from after it."""

    __tablename__ = "steps"

    figure_id: Mapped[str] = belongs_to("figures.id", primary_key=True)
    # The revision that it first made.
    revision: Mapped[int] = mapped_column(primary_key=True)
    label: Mapped[str]
    undone: Mapped[bool] = mapped_column(default=False)
    chart: Mapped[str] = mapped_column(deferred=True)


class Delivery(Base):
    """A tablet may see a figure: it was sent there, or came from that tablet's photo."""

    __tablename__ = "deliveries"

    member_id: Mapped[str] = belongs_to("members.id", primary_key=True)
    figure_id: Mapped[str] = belongs_to("figures.id", primary_key=True, index=True)
    # False where it came only as part of a collection, and so leaves with it.
    direct: Mapped[bool] = mapped_column(default=True)
    # The revision that the tablet has stored.
    saved: Mapped[int | None]


class Collection(Base):
    __tablename__ = "collections"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    title: Mapped[str]
    created: Mapped[float] = mapped_column(default=time.time)


class CollectionEntry(Base):
    __tablename__ = "collection_entries"

    collection_id: Mapped[str] = belongs_to("collections.id", primary_key=True)
    figure_id: Mapped[str] = belongs_to("figures.id", primary_key=True, index=True)
    position: Mapped[int]


class CollectionDelivery(Base):
    """A tablet has a collection, and so whatever figures are put in it."""

    __tablename__ = "collection_deliveries"

    member_id: Mapped[str] = belongs_to("members.id", primary_key=True)
    collection_id: Mapped[str] = belongs_to("collections.id", primary_key=True, index=True)


class Link(Base):
    """Opens one figure, or one collection, to whoever has its secret. It ends with the member who made it."""

    __tablename__ = "links"

    id: Mapped[str] = mapped_column(primary_key=True, default=new_id)
    digest: Mapped[str] = mapped_column(unique=True)
    member_id: Mapped[str] = belongs_to("members.id")
    figure_id: Mapped[str | None] = belongs_to("figures.id", index=True)
    collection_id: Mapped[str | None] = belongs_to("collections.id")
    created: Mapped[float] = mapped_column(default=time.time)


class Event(Base):
    __tablename__ = "events"
    __table_args__ = (Index(None, "audience", "seq"), Index(None, "figure_id", "audience"))

    seq: Mapped[int] = mapped_column(primary_key=True, autoincrement=False)
    name: Mapped[EventName]
    # A tablet's id, or one of the groups in `events`.
    audience: Mapped[str]
    # Set on "figure" events only.
    figure_id: Mapped[str | None]
    payload: Mapped[dict[str, Any]] = mapped_column(JSON)


class Worker(Base):
    """A worker whose models are loaded."""

    __tablename__ = "workers"

    id: Mapped[str] = mapped_column(primary_key=True)
    lease_ends: Mapped[float]


class Preference(Base):
    __tablename__ = "preferences"

    name: Mapped[str] = mapped_column(primary_key=True)
    value: Mapped[str]
