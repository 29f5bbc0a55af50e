"""Alembic runs this file, with the connection that `Database.migrate` opened."""

from alembic import context

from touchplot.server.store.tables import Base

context.configure(context.config.attributes["connection"], target_metadata=Base.metadata, render_as_batch=True)
with context.begin_transaction():
    context.run_migrations()
