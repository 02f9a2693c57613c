import gzip
import urllib.request
from contextlib import closing
from http.client import HTTPConnection
from urllib.error import HTTPError

import pytest

from tests.processes import ROOT


def test_a_static_file_is_the_same_from_memory_with_or_without_gzip(live_server, settings):
    def get(name, **headers):
        address = f"{live_server.url}{settings.STATIC_URL}{name}"
        with urllib.request.urlopen(urllib.request.Request(address, headers=headers)) as answer:
            return answer.headers, answer.read()

    written = (ROOT / "static/css/base.css").read_bytes()
    for _ in range(2):
        headers, plain = get("css/base.css")
        _, packed = get("css/base.css", **{"Accept-Encoding": "gzip, br"})
        assert plain == gzip.decompress(packed) == written
        assert "immutable" in headers["Cache-Control"]
        with pytest.raises(HTTPError, match="404"):
            get("css/none.css")
    assert get("css/base.css", Range="bytes=0-9")[1] == written[:10]
    kept = live_server.application.cached.answers
    assert (f"{settings.STATIC_URL}css/base.css", True) in kept
    assert not any(path.endswith("none.css") for path, _ in kept)


def test_encodings_sent_on_two_lines_do_not_leave_gzip_for_everyone(live_server, settings):
    address = f"{settings.STATIC_URL}css/odds.css"
    with closing(HTTPConnection("localhost", live_server.port, timeout=20)) as line:
        line.putrequest("GET", address, skip_accept_encoding=True)
        line.putheader("Accept-Encoding", "gzip")
        line.putheader("Accept-Encoding", "br")
        line.endheaders()
        line.getresponse().read()
        line.request("GET", address)
        assert line.getresponse().read() == (ROOT / "static/css/odds.css").read_bytes()
