"""A real `serve` behind a real nginx that ends TLS."""

import shutil
import ssl
import subprocess
import sys
from contextlib import contextmanager

import pytest

from tests.hosting import Site, Visitor, free_port, is_listening, wait_until

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
pytestmark = pytest.mark.skipif(
    not (NGINX and shutil.which("openssl") and sys.platform == "linux"),
    reason="Proxy tests need nginx and openssl, on Linux.",
)

BARE = ""
AS_DOCUMENTED = """
    proxy_set_header Host $http_host;
    proxy_set_header X-Forwarded-Proto $scheme;
    proxy_set_header X-Forwarded-For $proxy_add_x_forwarded_for;
"""
CERTIFICATE = (
    "openssl req -x509 -newkey ec -pkeyopt ec_paramgen_curve:P-256 -nodes -subj /CN=club.example "
    "-addext subjectAltName=IP:127.0.0.1 -keyout key.pem -out certificate.pem"
)


@contextmanager
def proxy(site, port, headers):
    folder = site.folder.parent
    subprocess.run(CERTIFICATE.split(), cwd=folder, check=True, capture_output=True)
    kinds = ["client_body", "proxy", "fastcgi", "uwsgi", "scgi"]
    (folder / "nginx.conf").write_text(f"""
        daemon off; master_process off; pid nginx.pid; error_log stderr; events {{}}
        http {{
            access_log off; {" ".join(f"{kind}_temp_path {folder}/{kind};" for kind in kinds)}
            server {{
                listen 127.0.0.1:{port} ssl;
                ssl_certificate certificate.pem; ssl_certificate_key key.pem;
                location / {{ proxy_pass http://127.0.0.1:{site.port}; {headers} }}
            }}
        }}""")
    tls = ssl.create_default_context(cafile=folder / "certificate.pem")
    with subprocess.Popen([NGINX, "-p", folder, "-c", "nginx.conf"]) as nginx:
        try:
            wait_until(lambda: is_listening(port), "nginx", 20)
            yield lambda source="127.0.0.1": Visitor(port, "club.example", tls, source)
        finally:
            nginx.terminate()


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
