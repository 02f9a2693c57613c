"""In front of Django: the size limit, the queue, and uploads and downloads that stall."""

import http.client
import socket
import threading
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from types import ModuleType

import pytest
from django.db import connection, connections
from django.http import FileResponse, Http404, HttpResponse, HttpResponseRedirect
from django.urls import path, reverse

from campaign.models import Campaign, Hex
from magranax import urls as site_urls
from magranax.hosting import asgi, request_body
from magranax.models import Receipt
from tests.cast import PASSWORD, client_of, make_club
from tests.processes import Visitor, wait_until

pytestmark = pytest.mark.slow

MB = 2**20
TOKEN = "t" * 32


@pytest.fixture
def club(transactional_db):
    return make_club()


@pytest.fixture
def add_view(settings):
    """Serves a view at /added/, beside the site's own."""

    def add_view(view):
        urls = ModuleType("urls")
        vars(urls).update(vars(site_urls))
        urls.urlpatterns = [path("added/", view), *site_urls.urlpatterns]
        settings.ROOT_URLCONF = urls

    return add_view


def begin(server, method, address, who=None, **headers):
    """A request whose headers have been sent, and none of its body."""
    line = http.client.HTTPConnection("127.0.0.1", server.port, timeout=60)
    line.putrequest(method, address)
    session = client_of(who).cookies["sessionid"].value if who else ""
    line.putheader("Cookie", f"sessionid={session}; csrftoken={TOKEN}")
    line.putheader("Content-Type", "application/x-www-form-urlencoded")
    for name, value in headers.items():
        line.putheader(name.replace("_", "-"), value)
    line.endheaders()
    return closing(line)


def chunk(data):
    return b"%x\r\n%s\r\n" % (len(data), data)


@pytest.mark.parametrize(
    ("route", "who", "limit"),
    [
        ("login", "gm", 100),
        ("campaign-import", None, 100),
        ("campaign-import", "ann", 100),
        ("campaign-import", "gm", 2048),
        ("battle-story", None, 100),
        ("battle-story", "ann", 241),
    ],
)
def test_a_request_past_its_limit_is_refused_unread(live_server, club, route, who, limit):
    address = reverse(route, args=[club.campaign.slug, 1] if route == "battle-story" else [])
    sender = who and getattr(club, who)
    with begin(live_server, "POST", address, sender, Content_Length=limit * MB + 1) as line:
        answer = line.getresponse()
        assert answer.status == 413
        assert f"at most {limit} MB" in answer.read().decode()


def test_someone_who_may_import_gets_past_the_usual_limit(live_server, club, monkeypatch):
    monkeypatch.setattr(request_body, "LARGEST_REQUEST_MB", 1)
    body = f"csrfmiddlewaretoken={TOKEN}&padding=".encode().ljust(MB + 1, b"x")
    address = reverse("campaign-import")
    with begin(live_server, "POST", address, club.gm, Content_Length=len(body)) as line:
        line.send(body)
        assert "This field is required" in line.getresponse().read().decode()


def test_a_chunked_form_is_read_and_is_held_to_the_limit(live_server, club, monkeypatch):
    monkeypatch.setattr(request_body, "LARGEST_REQUEST_MB", 1)
    form = f"csrfmiddlewaretoken={TOKEN}&username=ann&password={PASSWORD}".encode()
    with begin(live_server, "POST", "/login/", Transfer_Encoding="chunked") as line:
        line.send(chunk(form[:40]) + chunk(form[40:]) + chunk(b""))
        assert line.getresponse().status == 302
    with begin(live_server, "POST", "/login/", Transfer_Encoding="chunked") as line:
        line.send(chunk(b"x" * MB) + chunk(b"x"))
        assert line.getresponse().status == 413


def test_a_hundred_stalled_uploads_take_no_thread_and_keep_nobody_waiting(live_server, club):
    threads = threading.active_count()
    with ExitStack() as uploads:
        for _ in range(100):
            line = uploads.enter_context(begin(live_server, "POST", "/login/", Content_Length=MB))
            line.send(b"x" * 1000)
        assert Visitor(live_server.port).sign_in("ann", PASSWORD).status == 302
        assert threading.active_count() < threads + 10


@pytest.mark.parametrize("fate", ["falls silent", "is cut off"])
def test_half_a_form_is_never_acted_on(live_server, club, monkeypatch, fate):
    monkeypatch.setattr(request_body, "SILENCE_SECONDS", 0.2 if fate == "falls silent" else 120)
    form = f"csrfmiddlewaretoken={TOKEN}&username=ann&password={PASSWORD}".encode()
    with begin(live_server, "POST", "/login/", Content_Length=len(form) + 1) as line:
        line.send(form)
        if fate == "is cut off":
            line.sock.shutdown(socket.SHUT_WR)
        assert b" 302 " not in line.sock.recv(100)
    assert not Receipt.objects.exists()


def test_a_form_whose_sender_hangs_up_still_gets_its_receipt(live_server, add_view):
    entered, finish = threading.Event(), threading.Event()

    def slow_form(request):
        entered.set()
        finish.wait(60)
        return HttpResponseRedirect("/done/")

    add_view(slow_form)
    form = f"csrfmiddlewaretoken={TOKEN}".encode()
    with begin(live_server, "POST", "/added/", Content_Length=len(form)) as line:
        line.send(form)
        assert entered.wait(60)
    assert Visitor(live_server.port).get("/healthz").status == 200
    finish.set()
    wait_until(Receipt.objects.filter(location="/done/").exists, "the receipt", 20)


def test_a_crowd_waits_its_turn_and_error_pages_give_their_connections_back(
    live_server, club, add_view
):
    inside, most, go = set(), [], threading.Event()

    def missing(request):
        inside.add(request)
        most.append(len(inside))
        assert request.user.is_authenticated
        go.wait(60)
        inside.remove(request)
        raise Http404

    add_view(missing)
    visitor = Visitor(live_server.port)
    visitor.cookies.update(client_of(club.ann).cookies)
    with ThreadPoolExecutor(50) as crowd:
        answers = [crowd.submit(visitor.get, "/added/") for _ in range(50)]
        wait_until(lambda: len(inside) == asgi.REQUESTS_AT_ONCE, "every turn to be taken", 60)
        go.set()
    assert {answer.result().status for answer in answers} == {404}
    assert max(most) == asgi.REQUESTS_AT_ONCE
    if pool := getattr(connection, "pool", None):
        assert pool.get_stats()["pool_size"] - pool.get_stats()["pool_available"] <= 1


def test_a_crowd_that_asks_for_odds_leaves_turns_for_the_players(
    live_server, club, add_view, monkeypatch
):
    inside, go = [], threading.Event()

    def thinking(request):
        inside.append(request)
        go.wait(60)
        raise Http404

    add_view(thinking)
    monkeypatch.setattr(asgi, "ODDS", "/added/")
    visitor = Visitor(live_server.port)
    with ThreadPoolExecutor(25) as crowd:
        answers = [crowd.submit(visitor.get, "/added/") for _ in range(25)]
        wait_until(lambda: len(inside) >= asgi.ODDS_AT_ONCE, "the odds' turns to be taken", 60)
        status, at_once = visitor.get("/rules/").status, len(inside)
        go.set()
    assert (status, at_once) == (200, asgi.ODDS_AT_ONCE)
    assert {answer.result().status for answer in answers} == {404}


def test_pages_that_catch_up_go_one_at_a_time_and_keep_nobody_else_waiting(
    live_server, club, add_view
):
    inside, go = [], threading.Event()

    def catching_up(request):
        inside.append(request)
        go.wait(60)
        raise Http404

    add_view(catching_up)
    visitor = Visitor(live_server.port)
    with ThreadPoolExecutor(25) as crowd:
        answers = [crowd.submit(visitor.get, "/added/", X_News="yes") for _ in range(25)]
        wait_until(lambda: inside, "the first page's turn", 60)
        status, at_once = visitor.get("/rules/").status, len(inside)
        go.set()
    assert (status, at_once) == (200, 1)
    assert {answer.result().status for answer in answers} == {404}


def test_stalled_downloads_are_read_only_as_they_are_sent_and_keep_nobody_waiting(
    live_server, club, add_view, tmp_path
):
    files = []
    with (tmp_path / "export.zip").open("wb") as export:
        export.truncate(200 * MB)

    def download(request):
        assert request.user.is_authenticated
        files.append(file := (tmp_path / "export.zip").open("rb"))
        return FileResponse(file)

    add_view(download)
    with ExitStack() as downloads:
        for _ in range(30):
            line = downloads.enter_context(begin(live_server, "GET", "/added/", club.ann))
            answer = line.getresponse()
            downloads.callback(answer.close)
            assert answer.read(1000) == bytes(1000)
        assert Visitor(live_server.port).get("/healthz").status == 200
        assert max(file.tell() for file in files) < 50 * MB
        assert len(answer.read()) == 200 * MB - 1000


@pytest.mark.parametrize(
    "address", ["poll/?seen=1", "screen/?seen=1", "setup/?seen=1", "battles/?since=1"]
)
def test_a_page_left_open_from_release_1_is_told_to_reload(db, address):
    club = make_club()
    poll = club.campaign.get_absolute_url() + address
    assert client_of(club.ann).get(poll, headers={"HX-Request": "true"})["HX-Refresh"] == "true"


def test_a_fault_leaves_no_thread_reading_the_past(club, add_view, monkeypatch, rf):
    half_read = []  # as a traceback would keep it

    def name_or_fault(request):
        if "fail" in request.GET:
            half_read.append(cursor := connection.cursor())
            cursor.execute(f"SELECT * FROM {Hex._meta.db_table}")
            return HttpResponse(status=500)
        return HttpResponse(Campaign.objects.get().name)

    add_view(name_or_fault)
    if connection.vendor == "sqlite":  # The tests' own settings close it after every request.
        monkeypatch.setitem(connection.settings_dict, "CONN_MAX_AGE", None)
    answer = asgi.Handler().answer
    with ThreadPoolExecutor(1) as thread:
        thread.submit(answer, rf.get("/added/?fail")).result()
        Campaign.objects.update(name="Renamed")
        name = thread.submit(answer, rf.get("/added/")).result().text
        thread.submit(connections.close_all)
    assert name == "Renamed"
