"""Puts figures in a store as a worker would, for tests whose subject is not recognition."""

import io
from contextlib import closing

from clients import blank_picture
from sqlalchemy import update

from touchplot.recognizer.chart import Axis, Chart, Series
from touchplot.server.settings import Storage
from touchplot.server.store.database import Database
from touchplot.server.store.intake import jobs, outcomes, uploads
from touchplot.server.store.tables import OWNER, Job


def small_chart(title="Growth", **fields):
    axis = Axis(scale="linear", range=(0, 10))
    series = Series(kind="line", points=[(1, 2), (9, 8)], pixels=[(10, 80), (90, 20)])
    return Chart(kind="line", title=title, x_axis=axis, y_axis=axis, series=[series], **fields)


def database_of(program):
    return closing(Database.at(Storage(program.data, program.env.get("TOUCHPLOT_DATABASE"))))


def add_upload(session, sender=OWNER, charts=(), picture=None):
    """One that has ended: with no charts, it has failed."""
    picture = picture or blank_picture("JPEG")
    upload = uploads.accept(session, sender, "chart.png", io.BytesIO(b"original"))
    # Ahead of whatever else waits.
    session.execute(update(Job).where(Job.upload_id == upload).values(priority=uploads.URGENT + 1))
    claim = jobs.claim(session, "worker")
    assert claim.upload_id == upload
    jobs.keep_picture(session, claim, picture, picture)
    if charts:
        jobs.finish(session, claim, charts)
    else:
        jobs.fail(session, claim, "No chart.")
    return outcomes.status(session, upload)


def add_figure(server, chart=None, sender=OWNER, picture=None):
    with database_of(server) as database:
        return database.write(add_upload, sender, [chart or small_chart()], picture).figures[0]
