"""The list of figures: searched, in order, a page at a time."""

from collections import defaultdict
from collections.abc import Sequence
from typing import Literal

from pydantic import BaseModel, Field
from sqlalchemy import ColumnElement, func, select, tuple_
from sqlalchemy.orm import Session

from touchplot.server.store.library import figures
from touchplot.server.store.tables import (
    MAX_NUMBER,
    CollectionEntry,
    Content,
    Delivery,
    Figure,
    Member,
    Picture,
    Upload,
)
from touchplot.server.text import folded

ASKED_FOR = Figure.asked_by.is_not(None)
TO_REVIEW = ASKED_FOR | ~Figure.checked
SAVED = Delivery.saved.is_not_distinct_from(Figure.revision)


class Query(BaseModel):
    limit: int = Field(50, ge=1, le=200)
    search: str = Field("", max_length=200, description="Words that must all be in the figure's text or file name.")
    show: Literal["all", "review", "bin"] = Field(
        "all", description="`review` is what waits for a check: those asked for, then those with doubts, then the rest."
    )
    collection: str = Field("", pattern="^[0-9a-f]*$", description="Only this collection's figures, in its order.")
    before: int | None = Field(None, ge=0, lt=MAX_NUMBER, description="Where the page starts, as given in `next`.")
    skip: int = Field(0, ge=0, lt=MAX_NUMBER, description="The same, where the order is not by age.")


class OnTablet(BaseModel):
    id: str
    saved: bool = Field(description="The tablet has stored the newest revision, and can open it with no server.")


class FigureSummary(BaseModel):
    id: str
    title: str
    revision: int
    doubts: list[str] = Field(description="What to check before trusting the figure.")
    checked: bool = Field(description="A caregiver has approved it.")
    asked_by: str | None = Field(description="The name of a tablet that waits for a check.")
    upload: str
    name: str = Field(description="The name of the uploaded file.")
    page: int | None = Field(description="Where that file has several.")
    has_picture: bool
    has_thumbnail: bool
    tablets: list[OnTablet] = Field(description="Those that have it. A tablet is told only of itself.")


class TabletCounts(BaseModel):
    sent: int
    saved: int


class Counts(BaseModel):
    all: int
    review: int
    doubtful: int = Field(description="Of those to review.")
    asked: int = Field(description="Of those to review.")
    bin: int
    tablets: dict[str, TabletCounts] = Field(description="By id, for each tablet that has a figure.")


def page(session: Session, viewer: Member, query: Query) -> tuple[list[FigureSummary], Query | None]:
    """Returns the query for the next page too, if there is one."""
    rows = select(Figure).where(*conditions(viewer, query)).offset(query.skip).limit(query.limit + 1)
    by_age = not query.collection and query.show != "review"
    if query.collection:
        rows = rows.join(CollectionEntry).where(CollectionEntry.collection_id == query.collection)
        rows = rows.order_by(CollectionEntry.position)
    elif query.show == "review":
        urgency = ASKED_FOR.desc(), Figure.doubtful.desc()
        rows = rows.join(Upload).order_by(*urgency, Upload.created.desc(), Figure.page, Figure.number)
    else:
        rows = rows.order_by(Figure.number.desc())
    matches = session.scalars(rows).all()
    shown = matches[: query.limit]
    if len(shown) == len(matches):
        return summaries(session, viewer, shown), None
    onward = {"before": shown[-1].number} if by_age else {"skip": query.skip + query.limit}
    return summaries(session, viewer, shown), query.model_copy(update=onward)


def conditions(viewer: Member, query: Query) -> list[ColumnElement[bool]]:
    in_bin = query.show == "bin" and viewer.role != "tablet"
    return [
        Figure.binned.is_(True) if in_bin else figures.visible_to(viewer),
        *([TO_REVIEW] if query.show == "review" else []),
        *([] if query.before is None else [Figure.number < query.before]),
        *(Figure.words.contains(word, autoescape=True) for word in folded(query.search).split()),
    ]


def summary(session: Session, figure_id: str, viewer: Member) -> FigureSummary:
    return summaries(session, viewer, [figures.find(session, figure_id, viewer)])[0]


def summaries(session: Session, viewer: Member, rows: Sequence[Figure]) -> list[FigureSummary]:
    ids = [figure.id for figure in rows]
    deliveries = defaultdict(list)
    for delivery in session.scalars(select(Delivery).where(Delivery.figure_id.in_(ids))):
        if viewer.role != "tablet" or delivery.member_id == viewer.id:
            deliveries[delivery.figure_id].append(delivery)
    its_page = tuple_(Picture.upload_id, Picture.page) == tuple_(Figure.upload_id, Figure.page)
    pictured = set(session.scalars(select(Figure.id).join(Picture, its_page).where(Figure.id.in_(ids))))
    small = select(Content.figure_id).where(Content.figure_id.in_(ids), Content.thumbnail.is_not(None))
    thumbnails = set(session.scalars(small))
    return [
        FigureSummary(
            id=figure.id,
            title=figure.title,
            revision=figure.revision,
            doubts=figure.doubts,
            checked=figure.checked,
            asked_by=figure.asked_by if viewer.role != "tablet" or figure.asked_by == viewer.name else None,
            upload=figure.upload_id,
            name=figure.upload.name,
            page=figure.page if (figure.upload.page_count or 1) > 1 else None,
            has_picture=figure.id in pictured,
            has_thumbnail=figure.id in thumbnails,
            tablets=[OnTablet(id=one.member_id, saved=one.saved == figure.revision) for one in deliveries[figure.id]],
        )
        for figure in rows
    ]


def counts(session: Session) -> Counts:
    kept = ~Figure.binned
    groups = {
        "all": kept,
        "review": kept & TO_REVIEW,
        "doubtful": kept & TO_REVIEW & Figure.doubtful,
        "asked": kept & ASKED_FOR,
        "bin": Figure.binned,
    }
    row = session.execute(select(*(func.count().filter(test).label(name) for name, test in groups.items()))).one()
    held = select(Delivery.member_id, func.count(), func.count().filter(SAVED)).join(Figure).where(kept)
    tablets = session.execute(held.group_by(Delivery.member_id))
    return Counts(**row._asdict(), tablets={id: TabletCounts(sent=sent, saved=saved) for id, sent, saved in tablets})
