"""Which of this machine's addresses a phone on the same Wi-Fi can reach."""

import re
from ipaddress import IPv4Address
from pathlib import Path

import ifaddr

# The adapters of virtual machines, containers and VPNs: as Linux and macOS begin their names, and
# as Windows describes them.
VIRTUAL = re.compile(
    r"^(vboxnet|vmnet|vmenet|vnic|virbr|lx[cd]br|incusbr|docker|podman|br-[0-9a-f]{12}|bridge1\d\d"
    r"|veth|u?tun|tap|wg|zt)|virtual|vmware|vpn|tunnel|tailscale|zerotier",
    re.IGNORECASE,
)


def in_a_container() -> bool:
    return Path("/.dockerenv").exists() or Path("/run/.containerenv").exists()


def addresses() -> list[str]:
    """The likeliest first."""
    if in_a_container():
        return []  # A container's own address is no use to a phone.
    found = [
        (adapter.nice_name, IPv4Address(entry.ip))
        for adapter in ifaddr.get_adapters()
        for entry in adapter.ips
        if entry.is_IPv4
    ]
    found.sort(key=lambda each: doubts_about(*each))
    return [str(ip) for _, ip in found if not ip.is_loopback and not ip.is_link_local]


def doubts_about(adapter: str, address: IPv4Address) -> tuple[bool, ...]:
    """The gravest first."""
    ip = str(address)
    return (
        bool(VIRTUAL.search(adapter)),
        # That is the router's address on Wi-Fi, and this machine's on a network that it made up.
        ip.endswith(".1"),
        not ip.startswith("192.168."),
        not ip.startswith("10."),
    )
