"""A real nginx that ends TLS, to put in front of a site."""

import shutil
import ssl
import subprocess
import sys
from contextlib import contextmanager

import pytest

from tests.processes import Visitor, is_listening, wait_until

NGINX = shutil.which("nginx") or shutil.which("nginx", path="/usr/sbin")
needs_nginx = pytest.mark.skipif(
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
