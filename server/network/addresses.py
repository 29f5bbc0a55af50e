"""This machine's name and private addresses. Finding them sends nothing anywhere."""

import re
import socket
import subprocess
import sys
from contextlib import suppress
from ipaddress import IPv4Address, IPv4Network

import psutil

# In the order in which a home or a school is likely to use them. Docker takes its addresses from the third.
PRIVATE = tuple(map(IPv4Network, ("192.168.0.0/16", "10.0.0.0/8", "172.16.0.0/12", "169.254.0.0/16", "127.0.0.0/8")))
# Containers and virtual machines, where no tablet is.
VIRTUAL = re.compile(r"docker|br-|veth|virbr|vboxnet|vmnet", re.IGNORECASE)


def is_private(address: str) -> bool:
    return any(IPv4Address(address) in network for network in PRIVATE)


def private_addresses() -> list[str]:
    """Of the interfaces that are up, the likeliest first."""
    up = {name for name, status in psutil.net_if_stats().items() if status.isup and not VIRTUAL.match(name)}
    addresses = {
        IPv4Address(entry.address)
        for name, entries in psutil.net_if_addrs().items()
        for entry in entries
        if name in up and entry.family == socket.AF_INET
    }
    return [str(one) for network in PRIVATE for one in sorted(addresses) if one in network and not one.is_loopback]


def local_name() -> str:
    """The name that the operating system answers to over multicast DNS."""
    name = socket.gethostname()
    if sys.platform == "darwin":
        # There, the host name may be one that the router handed out.
        with suppress(OSError, subprocess.CalledProcessError):
            name = subprocess.check_output(["/usr/sbin/scutil", "--get", "LocalHostName"], text=True)
    label = re.sub(r"[^a-z0-9-]+", "-", name.lower().partition(".")[0]).strip("-")
    return f"{label[:63] or 'touchplot'}.local"
