"""The plot cut out of a figure's picture, and wider indexes for events and jobs."""

import sqlalchemy as sa
from alembic import op

from touchplot.server.store.migrations.versions.v1_first_schema import column, reference

revision = "3"
down_revision = "2"


def upgrade() -> None:
    op.create_table(
        "cutouts",
        reference("figure_id", "figures", primary_key=True),
        column("corners", sa.JSON),
        column("data", sa.LargeBinary),
    )
    for table, columns in (
        ("events", ["figure_id", "audience"]),
        ("jobs", ["upload_id", "state"]),
        ("jobs", ["state", "priority", "crashes", "id"]),
    ):
        name = f"ix_{table}_{columns[0]}"
        op.drop_index(name, table)
        op.create_index(name, table, columns)
