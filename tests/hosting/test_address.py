import gzip

import pytest
from django.core.exceptions import ImproperlyConfigured
from django.test import Client
from django.urls import reverse

from magranax.hosting import environment
from magranax.hosting.address import client_address

pytestmark = pytest.mark.django_db


@pytest.mark.parametrize(
    "host", ["localhost:8000", "192.168.1.20:8000", "[::1]:8000", "club-pc", "club-pc.local:8000"]
)
def test_local_addresses_work_with_nothing_set(client, host):
    assert client.get("/login/", HTTP_HOST=host).status_code == 200


def test_an_unknown_name_is_refused_with_what_to_set(client):
    response = client.get("/login/", HTTP_HOST="club.example")
    assert response.status_code == 400
    assert "set SITE_URL=https://club.example and restart" in response.text


def test_a_malformed_host_is_explained(client):
    response = client.get("/login/", HTTP_HOST="my_app:8000")
    assert response.status_code == 400
    assert "The Host header is not a valid name" in response.text


def test_a_gm_at_localhost_hands_out_links_that_work_on_the_wifi(settings, keeper, ada):
    settings.SITE_URL = "http://192.168.1.20:8000"
    client = Client(enforce_csrf_checks=True, HTTP_HOST="localhost:8000")
    client.force_login(keeper)
    client.get("/people/")
    fields = {"name": "Ada", "csrfmiddlewaretoken": client.cookies["csrftoken"].value}
    route = reverse("give_reset_link")
    response = client.post(route, fields, HTTP_ORIGIN="http://localhost:8000")
    assert response.context["link"].startswith("http://192.168.1.20:8000/reset/")
    assert client.post(route, fields, HTTP_ORIGIN="http://club.example").status_code == 403


@pytest.mark.parametrize(
    ("typed", "origin"),
    [
        (" HTTPS://Club.Example/ ", "https://club.example"),
        ("https://club.example:443", "https://club.example"),
        ("http://club.example:8000", "http://club.example:8000"),
        ("https://würfel.example", "https://xn--wrfel-kva.example"),
    ],
)
def test_site_url_is_read_as_a_browser_would_write_it(monkeypatch, typed, origin):
    monkeypatch.setenv("SITE_URL", typed)
    assert environment.site_url() == origin


@pytest.mark.parametrize(
    "typed",
    [
        "club.example",
        "https://club.example/map",
        "http://club:x",
        "https://club.example?",
        "https://our club.example",
        "https://club.example,www.club.example",
        "https://*.club.example",
    ],
)
def test_a_wrong_site_url_says_what_one_looks_like(monkeypatch, typed):
    monkeypatch.setenv("SITE_URL", typed)
    with pytest.raises(ImproperlyConfigured, match="with http:// or https:// and no path"):
        environment.site_url()


@pytest.mark.parametrize(
    ("peer", "https", "proxies", "expected"),
    [
        ("127.0.0.1", False, None, "203.0.113.9"),
        ("172.18.0.3", True, None, "203.0.113.9"),
        ("192.168.1.7", False, None, "192.168.1.7"),
        ("::ffff:192.168.1.7", False, None, "192.168.1.7"),
        ("2001:db8::5", False, None, "2001:db8::"),
        ("172.18.0.3", False, 2, "198.51.100.1"),
        ("127.0.0.1", True, 0, "127.0.0.1"),
        ("127.0.0.1", True, 3, "127.0.0.1"),
    ],
)
def test_only_our_own_proxies_are_believed(rf, settings, peer, https, proxies, expected):
    settings.HTTPS, settings.PROXIES = https, proxies
    request = rf.get("/", REMOTE_ADDR=peer, HTTP_X_FORWARDED_FOR="198.51.100.1, 203.0.113.9")
    assert client_address(request) == expected


def test_pages_are_compressed_and_carry_a_strict_policy(client):
    response = client.get("/login/", HTTP_ACCEPT_ENCODING="gzip")
    assert b"Sign in" in gzip.decompress(response.content)
    assert "default-src 'self'" in response["Content-Security-Policy"]
    assert "unsafe" not in response["Content-Security-Policy"]
