"""Pages, corrections and their history, the bin, search, test mode, and collections on tablets."""

import sqlalchemy as sa
from alembic import op

from touchplot.recognizer.chart import Chart
from touchplot.server.store.library.figures import words_of
from touchplot.server.store.migrations.versions.v1_first_schema import column, key, reference

revision = "2"
down_revision = "1"


def upgrade() -> None:
    for table, added in (
        ("members", column("test_mode", sa.Boolean, server_default=sa.false())),
        ("uploads", column("pages", nullable=True)),
        ("uploads", column("page_count", sa.BigInteger, nullable=True)),
        ("pictures", column("thumbnail", sa.LargeBinary, nullable=True)),
        ("jobs", column("errand", nullable=True)),
        ("figures", column("doubtful", sa.Boolean, server_default=sa.false())),
        ("figures", column("checked", sa.Boolean, server_default=sa.false())),
        ("figures", column("words", server_default="")),
        ("figures", column("changed_by", nullable=True)),
        ("figures", column("asked_by", nullable=True)),
        ("figures", column("binned", sa.Boolean, server_default=sa.false())),
        ("deliveries", column("direct", sa.Boolean, server_default=sa.true())),
        ("deliveries", column("saved", sa.BigInteger, nullable=True)),
    ):
        op.add_column(table, added)
    op.create_table(
        "steps",
        reference("figure_id", "figures", primary_key=True),
        key("revision", sa.BigInteger),
        column("label"),
        column("undone", sa.Boolean),
        column("chart"),
    )
    op.create_table(
        "collection_deliveries",
        reference("member_id", "members", primary_key=True),
        reference("collection_id", "collections", primary_key=True, index=True),
    )
    move_charts()


def move_charts() -> None:
    op.create_table(
        "contents",
        reference("figure_id", "figures", primary_key=True),
        column("chart"),
        column("thumbnail", sa.LargeBinary, nullable=True),
    )
    op.execute("INSERT INTO contents (figure_id, chart) SELECT id, chart FROM figures")
    # Not as a batch: SQLite would copy the table, and dropping the old one would delete all that refers to it.
    op.drop_column("figures", "chart")
    connection = op.get_bind()
    stored = (
        "SELECT f.id, u.name, c.chart FROM figures f "
        "JOIN uploads u ON u.id = f.upload_id JOIN contents c ON c.figure_id = f.id"
    )
    change = sa.text("UPDATE figures SET words = :words, doubtful = :doubtful, checked = :checked WHERE id = :id")
    for id, name, text in connection.execute(sa.text(stored)).all():
        chart = Chart.model_validate_json(text)
        values = {"words": words_of(chart, name), "doubtful": bool(chart.doubts), "checked": chart.checked}
        connection.execute(change, {"id": id, **values})
