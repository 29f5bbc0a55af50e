"""The rules of tokens and pairing codes, on both real databases."""

import pytest

from touchplot.server.store.access import invitations, members, tokens
from touchplot.server.store.errors import TooMany
from touchplot.server.store.tables import OWNER


def works(database, *secrets):
    return [database.read(tokens.holder, tokens.digest(secret)) is not None for secret in secrets]


def invite(database, role="tablet", inviter=OWNER):
    return database.write(invitations.create, inviter, role, "Sam")


def redeem(database, secret, address="here"):
    return database.write(invitations.redeem, secret, address)


def guess_wrongly(database, times, address):
    assert not any(redeem(database, "1", address) for _ in range(times))


def test_a_restart_ends_the_old_link_and_keeps_browsers_signed_in(database):
    old_link = database.write(tokens.issue_start_link)
    browser = database.write(tokens.issue, OWNER, "session", 1000)
    database.write(tokens.set_owner_token, None)
    assert works(database, old_link, browser, database.write(tokens.issue_start_link)) == [False, True, True]


def test_changing_the_owners_token_signs_the_owner_out_and_leaves_tablets_paired(database):
    database.write(tokens.set_owner_token, "old")
    browser = database.write(tokens.issue, OWNER, "session", 1000)
    tablet = redeem(database, invite(database).code).token
    database.write(tokens.set_owner_token, "old")
    assert works(database, browser) == [True]
    database.write(tokens.set_owner_token, "new")
    assert works(database, "old", browser, "new", tablet) == [False, False, True, True]


def test_an_expired_token_or_invitation_is_refused(database, monkeypatch):
    assert works(database, database.write(tokens.issue, OWNER, "session", -1)) == [False]
    monkeypatch.setattr(invitations, "LIFETIME_SECONDS", -1)
    assert redeem(database, invite(database).code) is None
    assert redeem(database, invite(database).long) is None


def test_an_invitation_works_once_and_its_code_may_be_typed_with_gaps(database):
    secrets = invite(database)
    assert redeem(database, f"{secrets.code[:4]} - {secrets.code[4:]}").member.name == "Sam"
    assert [redeem(database, secrets.code), redeem(database, secrets.long)] == [None, None]


def test_a_guesser_is_shut_out_even_with_the_right_code_and_others_are_not(database):
    secrets = invite(database)
    guess_wrongly(database, invitations.WRONG_CODES_FROM_ONE_ADDRESS, "guesser")
    with pytest.raises(TooMany):
        redeem(database, secrets.code, "guesser")
    assert redeem(database, secrets.code, "reader")


def test_guessers_at_many_addresses_stop_every_code_but_not_the_qr_code(database):
    secrets = invite(database)
    for address in range(invitations.WRONG_CODES_IN_ALL // 10):
        guess_wrongly(database, 10, str(address))
    with pytest.raises(TooMany):
        redeem(database, secrets.code, "reader")
    assert redeem(database, secrets.long, "reader")


def test_a_revoked_caregivers_invitations_end(database):
    caregiver = redeem(database, invite(database, "caregiver").code).member
    secrets = invite(database, inviter=caregiver.id)
    database.write(members.revoke, caregiver.id)
    assert redeem(database, secrets.long) is None
