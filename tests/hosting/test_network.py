"""The address that `serve --host 0.0.0.0` puts in invites, on made-up machines."""

import ifaddr
import pytest

from magranax.hosting import network, server


@pytest.fixture
def machine(monkeypatch):
    monkeypatch.setattr(network.Path, "exists", lambda path: False)  # not a container

    def with_adapters(adapters):
        made = [ifaddr.Adapter(n, n, [ifaddr.IP(ip, 24, n)]) for n, ip in adapters.items()]
        monkeypatch.setattr(ifaddr, "get_adapters", lambda: made)
        return server.urls_for("0.0.0.0", 8000)

    return with_adapters


@pytest.mark.parametrize("wifi", ["10.0.0.23", "172.20.10.3", "192.168.1.20"])
@pytest.mark.parametrize(
    "other",
    [
        {"vboxnet0": "192.168.56.1"},
        {"virbr0": "192.168.122.1"},
        {"bridge100": "192.168.64.1"},
        {"VirtualBox Host-Only Ethernet Adapter": "192.168.56.1"},
        {"Hyper-V Virtual Ethernet Adapter": "192.168.208.17"},
        {"Ethernet 2": "192.168.56.1"},
        {"docker0": "172.17.0.1"},
        {"tun0": "10.8.0.6"},
    ],
)
def test_the_wifi_comes_before_a_virtual_machine_or_a_vpn(machine, other, wifi):
    urls = machine({"lo": "127.0.0.1", **other, "wlan0": wifi})
    assert urls == [f"http://{ip}:8000" for ip in (wifi, *other.values())]


def test_a_laptop_that_is_itself_the_hotspot_gives_that_address(machine):
    assert machine({"virbr0": "192.168.122.1", "wlan0": "10.42.0.1"})[0] == "http://10.42.0.1:8000"


def test_a_machine_on_no_network_gives_localhost(machine):
    assert machine({"lo": "127.0.0.1", "eth0": "169.254.3.4"}) == ["http://localhost:8000"]
