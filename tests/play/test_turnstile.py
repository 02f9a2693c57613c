import threading
import time

from campaign.views.play import turnstile
from tests.cast import client_of


def test_a_poll_is_put_off_while_a_crowd_waits_and_gets_its_news_afterwards(war, monkeypatch):
    monkeypatch.setattr(turnstile, "LONGEST_WAIT_SECONDS", 60)
    client, address = client_of(war.ann), f"{war.campaign.get_absolute_url()}poll/?seen=0"
    done = threading.Event()
    slow_page = turnstile.one_at_a_time(done.wait)
    pages = [threading.Thread(target=slow_page, daemon=True) for _ in range(turnstile.CROWD + 1)]
    for page in pages:
        page.start()
    try:
        for _ in range(1000):
            if not turnstile.is_crowded():
                time.sleep(0.01)
        put_off = client.get(address)
    finally:
        done.set()
    for page in pages:
        page.join()
    assert (put_off.status_code, put_off["Retry-After"]) == (204, "2")
    assert "HX-Trigger" not in put_off
    assert client.get(address)["HX-Trigger"] == "map:news"
