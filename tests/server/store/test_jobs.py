"""The rules of jobs and uploads, on both real databases, with no other process."""

import io
from concurrent.futures import ThreadPoolExecutor

import pytest
from sqlalchemy import select
from stock import add_upload

from touchplot.server.store import events
from touchplot.server.store.access import invitations, members
from touchplot.server.store.errors import Missing, TooMany
from touchplot.server.store.intake import failures, jobs, outcomes, uploads
from touchplot.server.store.library import bin
from touchplot.server.store.tables import OWNER, FilePart, Picture
from touchplot.server.worker.queue import Queue


def accept(database, sender=OWNER, data=b"original", **options):
    return database.write(uploads.accept, sender, "chart.png", io.BytesIO(data), **options)


def stored(database, table):
    """Once the server has done its chores."""
    database.write(outcomes.drop_spent_files)
    return database.read(lambda session: session.scalars(select(table.data)).all())


def heard(database):
    return [event.name for event in database.read(events.after, 0, 1000, [events.STAFF])]


@pytest.fixture
def upload(database):
    return accept(database)


@pytest.fixture
def tablet(database):
    secrets = database.write(invitations.create, OWNER, "tablet", "Sam's iPad")
    return database.write(invitations.redeem, secrets.long, "here").member.id


@pytest.fixture
def lapsed_claim(database, upload, monkeypatch):
    with monkeypatch.context() as patch:
        patch.setattr(jobs, "LEASE_SECONDS", -1)
        return database.write(jobs.claim, "slow")


def test_workers_that_race_never_share_a_job(database):
    waiting = [accept(database) for _ in range(10)]
    with ThreadPoolExecutor(4) as workers:
        claims = workers.map(lambda number: database.write(jobs.claim, str(number)), range(14))
    assert sorted(claim.upload_id for claim in claims if claim) == sorted(waiting)


def open_document(database, pages):
    """Returns the claim on its first page."""
    claim = database.write(jobs.claim, "worker")
    database.write(jobs.spread, claim, pages, 99)
    return claim


def test_a_readers_photo_goes_ahead_of_the_remaining_pages_of_any_document(database, upload, tablet, chart):
    database.write(jobs.finish, open_document(database, [1, 2, 3]), [chart])
    status = database.read(outcomes.status, upload)
    assert (status.state, len(status.figures), status.pages_read, status.pages) == ("queued", 1, 1, 3)
    own = accept(database, tablet)
    database.write(jobs.finish, open_document(database, [4, 5]), [chart])
    later, photo, at_the_desk = accept(database), accept(database, tablet), accept(database, urgent=True)

    order = []
    while claim := database.write(jobs.claim, "worker"):
        order.append((claim.upload_id, claim.page))
        database.write(jobs.fail, claim, "No chart.", "blank")
    assert order == [(photo, 1), (at_the_desk, 1), (own, 5), (upload, 2), (upload, 3), (later, 1)]
    status = database.read(outcomes.status, upload)
    assert (status.state, status.message) == ("done", None)
    assert sorted(database.read(outcomes.spent_files)) == sorted([upload, own])
    assert (heard(database).count("failed"), heard(database).count("done")) == (3, 2)


def test_a_page_that_fails_is_named_and_can_be_tried_again_alone(database, upload, chart):
    database.write(jobs.finish, open_document(database, [3, 7]), [chart])
    database.write(jobs.fail, database.write(jobs.claim, "worker"), "It is damaged.")
    (status,) = database.read(outcomes.unfinished, database.read(members.find, OWNER), 10)
    assert (status.state, status.message) == ("done", "Page 7 could not be read. It is damaged.")

    assert stored(database, FilePart) == [b"original"]
    database.write(failures.retry, upload, None)
    claim = database.write(jobs.claim, "worker")
    database.write(jobs.finish, claim, [chart])
    status = database.read(outcomes.status, upload)
    assert (claim.page, status.message, len(status.figures), stored(database, FilePart)) == (7, None, 2, [])


def test_a_cancelled_document_keeps_the_figures_found_so_far_and_a_cancelled_photo_nothing(database, upload, chart):
    owner = database.read(members.find, OWNER)
    database.write(jobs.finish, open_document(database, [1, 2, 3]), [chart])
    running, photo = database.write(jobs.claim, "worker"), accept(database)
    for cancelled in (upload, photo):
        database.write(failures.dismiss, cancelled, owner)
    database.write(jobs.finish, running, [chart])
    status = database.read(outcomes.status, upload)
    assert (status.state, len(status.figures), stored(database, FilePart)) == ("done", 1, [])
    assert (heard(database)[-3:], database.read(jobs.next_queued)) == (["done", "failed", "status"], None)


def test_a_worker_that_lost_its_lease_adds_no_second_result(database, upload, lapsed_claim, chart):
    database.write(jobs.release_lapsed)
    held = database.write(jobs.claim, "quick")
    database.write(jobs.fail, lapsed_claim, "too late")
    for claim in (lapsed_claim, held, held):
        database.write(jobs.finish, claim, [chart])

    status = database.read(outcomes.status, upload)
    assert (status.state, len(status.figures)) == ("done", 1)
    assert heard(database) == ["progress", "progress", "figure", "done"]


def test_a_heartbeat_keeps_a_long_job(database, lapsed_claim):
    assert database.read(jobs.lapsed)
    database.write(jobs.heartbeat, "slow", lapsed_claim)
    assert not database.read(jobs.lapsed)


def test_only_crashes_count_against_a_picture(database, upload):
    for crashed in [False] * 5 + [True] * jobs.MAX_CRASHES:
        assert database.write(jobs.claim, "doomed")
        database.write(jobs.retire, "doomed", crashed)
    status = database.read(outcomes.status, upload)
    assert (status.state, status.message) == ("failed", jobs.GAVE_UP)
    database.write(failures.dismiss, upload, database.read(members.find, OWNER))
    assert stored(database, FilePart) == []


def test_a_file_of_many_parts_comes_back_whole(database):
    data = bytes(range(251)) * 10_000
    assert database.read(uploads.content, accept(database, data=data)) == data


def test_a_second_try_with_the_same_key_is_the_same_upload_for_that_sender_only(database, tablet):
    first = accept(database, key="photo-1")
    assert accept(database, key="photo-1") == first
    assert len({first, accept(database, tablet, key="photo-1"), accept(database), accept(database)}) == 4


def test_one_members_full_queue_shuts_nobody_else_out(database, tablet):
    for _ in range(uploads.MOST_WAITING["tablet"]):
        accept(database, tablet)
    with pytest.raises(TooMany, match="20 of your pictures"):
        accept(database, tablet)
    assert accept(database)


def test_a_reminder_is_sent_only_to_an_empty_queue_and_is_not_a_pickle(storage, database):
    queue = Queue(storage)
    queue.remind()
    queue.remind()
    assert [task.name for task in queue.huey.pending()] == ["wake"]
    assert queue.huey.storage.enqueued_items()[0].startswith(b'["')


def test_a_picture_and_its_upload_go_when_their_last_figure_leaves_the_bin(database, chart):
    upload = database.write(add_upload, charts=[chart, chart], picture=b"bare")
    database.write(bin.put, upload.figures[0])
    database.write(bin.empty)
    database.write(bin.put, upload.figures[1])
    assert stored(database, Picture) == [b"bare"]
    database.write(bin.empty)
    assert stored(database, Picture) == []
    with pytest.raises(Missing):
        database.read(outcomes.status, upload.id)


def test_old_progress_is_forgotten_and_outcomes_are_kept(database, chart, monkeypatch):
    database.write(add_upload)
    database.write(add_upload, charts=[chart])
    database.write(events.forget_old_progress)
    assert heard(database) == ["progress", "failed", "progress", "figure", "done"]
    monkeypatch.setattr(events, "PROGRESS_KEPT_SECONDS", -1)
    database.write(events.forget_old_progress)
    assert heard(database) == ["failed", "figure", "done"]


def test_a_failure_that_nobody_sees_to_is_forgotten_with_its_file_and_its_picture(database, chart, monkeypatch):
    failed, done = database.write(add_upload), database.write(add_upload, charts=[chart], picture=b"chart")
    partly = accept(database)
    database.write(jobs.finish, open_document(database, [1, 2]), [chart])
    database.write(jobs.fail, database.write(jobs.claim, "worker"), "It is damaged.")
    accept(database, data=b"waiting")
    database.write(failures.dismiss_forgotten)
    assert len(stored(database, FilePart)) == 3

    monkeypatch.setattr(failures, "KEPT_SECONDS", -1)
    database.write(failures.dismiss_forgotten)
    assert (stored(database, FilePart), stored(database, Picture)) == ([b"waiting"], [b"chart"])
    assert [len(database.read(outcomes.status, upload).figures) for upload in (done.id, partly)] == [1, 1]
    with pytest.raises(Missing):
        database.read(outcomes.status, failed.id)


def test_emptying_the_bin_leaves_failed_and_waiting_uploads_alone(database, chart):
    failed, document = database.write(add_upload, picture=b"failed"), accept(database, data=b"document")
    database.write(jobs.finish, open_document(database, [1, 2]), [chart])
    database.write(bin.put, database.read(outcomes.status, document).figures[0])
    database.write(bin.empty)
    assert [database.read(uploads.content, upload) for upload in (failed.id, document)] == [b"original", b"document"]
    assert stored(database, Picture) == [b"failed"]
