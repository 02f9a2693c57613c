import pytest
from django.core.management import call_command
from django.urls import reverse

from campaign.engine.battle.loans import OfferLoan
from campaign.engine.battle.reports import Confirm
from campaign.engine.state.factions import Role
from campaign.models import Device, Notice
from campaign.notices import push
from tests.cast import PASSWORD, client_of
from tests.nights.club import come, london, season_club
from tests.notices.moves import DAY, declare, pass_turn, report, set_deadlines, url
from tests.notices.push_service import PushService

ANDROID = "Mozilla/5.0 (Linux; Android 10; K) AppleWebKit/537.36 Chrome/130.0 Mobile Safari/537.36"


@pytest.fixture
def service(settings, time):
    with PushService() as service:
        settings.PUSH_PREFIXES = [service.prefix]
        yield service


def turn_on(service, member, **changed):
    browser = service.new_browser()
    browser.client = client_of(member)
    fields = browser.subscription | changed
    browser.page = browser.client.post(
        reverse("device-add"), fields, headers={"User-Agent": ANDROID}, follow=True
    ).text
    return browser


def up(club):
    return club.holder(club.waiting("attack").army_number)


def test_with_no_mail_each_device_of_whoever_is_up_is_told_once(war, service, time):
    phone, tablet = turn_on(service, up(war)), turn_on(service, up(war))
    other = turn_on(service, war.holder(up(war).army.number % 3 + 1))
    time.passes()
    time.passes(hours=1)
    assert phone.titles == tablet.titles == ["Your move: attack or pass"]
    assert other.titles == [] and not Notice.objects.exists()

    (told,) = phone.pushes
    assert told.path.startswith(url(war, "map")) and war.campaign.name in told.body
    assert f'data-key="{told.key}"' in phone.page and "Chrome on Android" in phone.page
    assert told.claims["aud"].startswith("http://127.0.0.1")
    assert told.headers["Content-Encoding"] == "aes128gcm" and told.headers["TTL"] == "86400"


def test_a_club_night_is_asked_about_paired_and_accepted_by_push(db, service, time):
    club = season_club(time)
    phones = {name: turn_on(service, club.person(name)) for name in ("ann", "bob")}
    time.runs_until(london(3, 17, 9))
    asked = next(each for each in phones["ann"].pushes if "you coming" in each.title)
    assert asked.path == reverse("notices") and "say=yes" not in asked.body
    come(club, "ann", "bob")
    come(club, "gm", "gus", "amy", "ben", coming=False)
    time.runs_until(london(3, 18, 19))
    assert "You play bob at table 1" in phones["ann"].titles
    battle = club.campaign.attacks.get()
    report(club, battle)
    time.passes()
    defender = phones[club.holder(battle.defender).name].pushes[-1]
    assert defender.title.startswith("Accept the result")
    assert defender.path.startswith(battle.get_absolute_url())


def test_a_player_is_told_the_day_before_orders_close(db, service, time):
    club = season_club(time)
    phone = turn_on(service, club.ann)
    come(club, "ann", "bob")
    time.runs_until(london(3, 16, 19))
    told = phone.pushes[-1]
    assert told.title.startswith("Reminder") and "order sheet" in told.title
    assert "Deadline: Monday 17 March, 19:00" in told.body
    assert "order sheet" in phone.client.get(told.path).text


def test_a_push_does_not_point_at_a_link_that_only_a_mail_has(war, service, time):
    phone = turn_on(service, war.bob)
    bastion = next(hex for hex in war.game.board.hexes.values() if hex.tile.slug == "bastion")
    war.campaign.hexes.filter(code=bastion.id).update(owner=2)
    war.do(OfferLoan(2, 3, bastion.world, Role.ELITES))
    time.passes()
    (offer,) = [each for each in phone.pushes if "loan" in each.title]
    assert offer.body.splitlines()[0].endswith("to a battle.")


def test_a_reminder_takes_the_place_of_the_first_notice_on_the_phone(war, service, time):
    phone = turn_on(service, up(war))
    set_deadlines(war, map=DAY)
    time.passes()
    time.passes(hours=19)
    first, reminder = phone.pushes
    assert reminder.title.startswith("Reminder") and "Deadline: " in reminder.body
    assert first.tag == reminder.tag


def test_mail_and_push_do_not_use_each_other_up(war, mailed, service, time):
    battle = declare(war)
    time.passes(hours=1)
    mailed.clear()
    phone = turn_on(service, war.holder(battle.defender))
    phone.answers = [503]
    report(war, battle)
    time.passes()
    assert len(mailed) == 1 and phone.pushes == []
    time.passes(minutes=1)
    assert len(mailed) == 1 and mailed[0].subject.endswith(phone.titles[0])


def test_a_push_that_is_no_longer_true_is_not_sent(war, service, time):
    battle = declare(war)
    report(war, battle)
    phone = turn_on(service, war.holder(battle.defender))
    phone.answers = [500]
    time.passes()
    war.do(Confirm(battle.defender, battle.number))
    time.passes(hours=1)
    assert not any(f"battle {battle.number}" in title for title in phone.titles)
    assert phone.answers == [] and not Notice.objects.exists()


@pytest.mark.parametrize("status", [404, 410])
def test_a_device_that_the_service_has_forgotten_is_dropped(war, service, time, status):
    gone, kept = turn_on(service, up(war)), turn_on(service, up(war))
    gone.answers = [status]
    time.passes()
    assert [device.endpoint for device in Device.objects.all()] == [kept.subscription["endpoint"]]
    assert len(kept.pushes) == 1 and not Notice.objects.exists()


def test_a_pause_that_the_service_asks_for_is_kept(war, service, time):
    phone = turn_on(service, up(war))
    phone.answers = [429]
    time.passes()
    time.passes(seconds=119)
    assert phone.pushes == []
    time.passes(seconds=2)
    assert len(phone.pushes) == 1


@pytest.mark.parametrize("status", [307, 403])
def test_a_refusal_or_a_redirect_is_given_up_and_shown_to_the_gm(war, service, time, status):
    phone = turn_on(service, up(war))
    phone.answers = [status]
    time.passes()
    time.passes(hours=1)
    page = client_of(war.gm).get(url(war, "webhook")).text
    assert f"Push to {up(war).user.username}" in " ".join(page.split())
    assert f"refused the notice ({status})" in page and service.prefix not in page
    assert phone.pushes == []


def test_a_service_that_the_host_no_longer_allows_is_sent_nothing(war, service, time, settings):
    phone = turn_on(service, up(war))
    settings.PUSH_PREFIXES = []
    time.passes()
    assert phone.pushes == [] and not Device.objects.exists()


def test_only_known_services_are_allowed():
    """These addresses are only compared. Nothing is sent to them."""
    known = """https://fcm.googleapis.com/fcm/send/a:b-c_d https://web.push.apple.com/abc
        https://updates.push.services.mozilla.com/wpush/v2/abc
        https://wns2-db5p.notify.windows.com/w/?token=a%2bb%3d"""
    others = """http://fcm.googleapis.com/a https://fcm.googleapis.com.club.test/a
        https://fcm.googleapis.com@club.test/a https://fcm.googleapis.com:8443/a
        https://club.test/.push.apple.com/a https://push.club.test/a"""
    assert all(map(push.is_allowed, known.split()))
    assert not any(map(push.is_allowed, others.split()))


@pytest.mark.parametrize("changed", [{"p256dh": "BAAA"}, {"p256dh": "é"}, {"auth": "short"}])
def test_a_subscription_without_proper_keys_is_refused(war, service, changed):
    assert "did not give what notices need" in turn_on(service, war.ann, **changed).page
    assert not Device.objects.exists()


def test_an_unknown_service_and_an_eleventh_device_are_refused(war, service):
    elsewhere = service.prefix.replace("/push/", "/other/1")
    assert "does not know your browser" in turn_on(service, war.ann, endpoint=elsewhere).page
    pages = [turn_on(service, war.ann).page for _ in range(11)]
    assert "10 devices already" in pages[-1] and Device.objects.count() == 10


def test_only_its_owner_tests_a_device_or_turns_it_off(war, service):
    phone = turn_on(service, war.ann)
    device, change = {"device": Device.objects.get().pk}, reverse("device-change")
    for fields in (device | {"test": 1}, device):
        client_of(war.bob).post(change, fields)
    assert phone.pushes == [] and Device.objects.exists()
    for fields in (device | {"test": 1}, device):
        phone.client.post(change, fields)
    assert phone.titles == ["A test from Magranax"] and not Device.objects.exists()


def test_a_browser_is_heard_only_by_whoever_turned_it_on_last(war, service, time):
    first = up(war)
    phone = turn_on(service, first)
    phone.answers = [503]
    time.passes()
    pass_turn(war)
    turn_on(service, up(war), **phone.subscription)
    assert Device.objects.get().user == up(war).user
    assert not Notice.objects.filter(user=first.user).exists()


def test_a_device_that_is_signed_out_is_told_no_more(war, service):
    phone, tablet, _lost = (turn_on(service, war.ann) for _ in range(3))
    tablet.client.post(reverse("logout"))
    assert Device.objects.count() == 2
    new = dict.fromkeys(["new_password1", "new_password2"], "a brand new passphrase")
    phone.client.post(reverse("account"), {"form": "password", "old_password": PASSWORD} | new)
    assert Device.objects.get().endpoint == phone.subscription["endpoint"]


def test_a_password_that_is_set_on_the_command_line_ends_the_notices(war, service, monkeypatch):
    turn_on(service, war.ann)
    turn_on(service, war.bob)
    monkeypatch.setattr("getpass.getpass", lambda prompt: "a brand new passphrase")
    call_command("changepassword", "ann")
    assert Device.objects.get().user == war.bob.user
