"""A real `serve` behind a real nginx that ends TLS."""

import pytest

from tests.processes import Site, Visitor, free_port
from tests.proxy import AS_DOCUMENTED, BARE, needs_nginx, proxy

pytestmark = [pytest.mark.slow, needs_nginx]


def test_without_site_url_both_usual_failures_say_what_to_set(tmp_path):
    port = free_port()
    advice = f"set SITE_URL=https://club.example:{port} and restart"
    with Site(tmp_path / "data").without_sample() as site:
        with proxy(site, port, AS_DOCUMENTED) as visitor:
            answer = visitor().get("/login/")
            assert (answer.status, advice in answer.text) == (400, True)
        with proxy(site, port, BARE) as visitor:
            answer = visitor().sign_up("Ada")
            assert (answer.status, advice in answer.text) == (403, True)
    assert advice in site.log.read_text()


def test_site_url_alone_sets_hosts_origins_cookies_links_and_throttling(tmp_path):
    port = free_port()
    url = f"https://club.example:{port}"
    with Site(tmp_path / "data", SITE_URL=url).without_sample() as site:
        assert url + site.admin_link() in site.log.read_text()
        assert "no issues (0 silenced)" in site.run("check", "--deploy").stdout
        plain = Visitor(site.port).get("/login/", X_Forwarded_Proto="http")
        assert (plain.status, plain.headers["Location"]) == (301, f"{url}/login/")

        with proxy(site, port, BARE) as visitor:
            admin = visitor()
            answer = admin.sign_up("Keeper", site.admin_link())
            assert answer.status == 302
            assert "max-age" in answer.headers["Strict-Transport-Security"]
            assert all(cookie["secure"] for cookie in admin.cookies.values())
            assert f"{url}/reset/" in admin.post("/people/reset-link/", {"name": "Keeper"}).text

        with proxy(site, port, AS_DOCUMENTED) as visitor:
            guesser = visitor("127.0.0.2")
            guesses = [
                guesser.sign_in("Keeper", "wrong", X_Forwarded_For=f"127.0.1.{n}").status
                for n in range(5)
            ]
            assert guesses == [200, 200, 200, 200, 429]
            assert visitor("127.0.0.3").sign_in("Keeper").status == 302
            assert guesser.sign_in("Keeper").status == 429
