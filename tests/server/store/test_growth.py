"""How the store's work grows with what it holds. SQLite counts the steps that it takes, so no clock is involved."""

import io
from contextlib import closing

import pytest
from sqlalchemy import event, update
from stock import small_chart

from touchplot.server.settings import Storage
from touchplot.server.store import events
from touchplot.server.store.access import invitations, members
from touchplot.server.store.database import Database
from touchplot.server.store.intake import jobs, outcomes, uploads
from touchplot.server.store.library import bin, collections, deliveries, figures, listing
from touchplot.server.store.tables import OWNER, Figure

FEW = 20


class Meter(dict):
    """For each name, the statements and the steps that a transaction took."""

    def __init__(self, database):
        self.database = database
        event.listen(database.backend.writer, "before_cursor_execute", self.count_statement)

    def count_statement(self, _connection, cursor, *_):
        self.statements += 1
        cursor.connection.set_progress_handler(self.count_step, 1)

    def count_step(self):
        self.steps += 1

    def __call__(self, name, step, *arguments):
        self.statements = self.steps = 0
        result = self.database.write(step, *arguments)
        self[name] = self.statements, self.steps
        return result


def fill(session, size):
    ids = [uploads.accept_chart(session, OWNER, "table", small_chart()) for _ in range(size)]
    for figure in ids[::10]:
        collections.create(session, "Week", [figure])
        uploads.accept(session, OWNER, "waiting", io.BytesIO())
    tablet = invitations.redeem(session, invitations.create(session, OWNER, "tablet", "Sam").long, "here").member
    return ids, members.find(session, OWNER), tablet


def read_a_page(session):
    jobs.finish(session, jobs.claim(session, "worker"), [small_chart()])


def costs(folder, size):
    with closing(Database.open(Storage(folder))) as database:
        ids, owner, tablet = database.write(fill, size)
        cost = Meter(database)
        chapter = cost("make a collection", collections.create, "Chapter", ids).id
        cost("send a collection", collections.send, chapter, tablet.id)
        cost("rearrange a collection", collections.insert, chapter, ids[size // 2 :], 0)
        cost("set test mode", deliveries.set_test_mode, tablet.id, True)
        cost("list collections", collections.every, owner)
        cost("list uploads", outcomes.unfinished, owner, size)
        cost("review", listing.page, owner, listing.Query(show="review", limit=FEW))
        cost("search", listing.page, tablet, listing.Query(search="absent"))
        cost("count", listing.counts)
        cost("one: fetch", figures.stored, ids[-1], tablet)
        cost("one: send", deliveries.send, ids[-1], tablet.id)
        cost("one: delete", bin.put, ids[0])
        cost("one: catch up", events.after, 0, FEW, events.audiences_of(tablet))
        cost("open a file", lambda session: jobs.spread(session, jobs.claim(session, "worker"), range(1, size), size))
        cost("one: read a page", read_a_page)
        cost("take a collection back", collections.take_back, chapter, tablet.id)
        database.write(lambda session: session.execute(update(Figure).values(binned=True)))
        cost("empty the bin", bin.empty)
        return cost


@pytest.fixture(scope="module")
def growth(tmp_path_factory):
    small, large = (costs(tmp_path_factory.mktemp("growth"), size) for size in (FEW, 10 * FEW))
    return {name: (large[name][0] - small[name][0], large[name][1] / small[name][1]) for name in small}


def test_ten_times_the_figures_take_no_more_statements(growth):
    assert {name: more for name, (more, _) in growth.items() if more} == {}


def test_ten_times_the_figures_take_at_most_twelve_times_the_steps_and_one_of_them_no_more(growth):
    limits = {name: 1.5 if name.startswith("one:") else 12 for name in growth}
    assert {name: times for name, (_, times) in growth.items() if times > limits[name]} == {}
