"""Which proxy, if any, stands between CitySim and a model server.

httpx would read the variables itself, but it takes an address range in NO_PROXY for one address, fails on
"[::1]" there, and fails on a proxy that it cannot use even where another one applies.
"""

import ipaddress
import urllib.request
from contextlib import suppress
from urllib.parse import urlsplit

from citysim_app.llm.server_address import ServerAddress


def proxy_for(address: ServerAddress) -> str | None:
    proxies, url = urllib.request.getproxies(), urlsplit(address.url)
    proxy = proxies.get(url.scheme) or proxies.get("all")
    # Servers print 0.0.0.0 as their address. To a proxy, these would all mean the proxy's own computer.
    is_here = address.host in ("0.0.0.0", "::") or f".{address.host}".rstrip(".").endswith(".localhost")
    if not proxy or address.is_loopback or is_here or urllib.request.proxy_bypass(url.netloc):
        return None
    if any(_covers(entry.strip(), address.host) for entry in proxies.get("no", "").split(",")):
        return None
    scheme, _, rest = proxy.rpartition("://")
    # Desktops write socks:// for version 5.
    return f"{'socks5' if scheme.lower() == 'socks' else scheme or 'http'}://{rest}"


def _covers(entry: str, host: str) -> bool:
    with suppress(ValueError):
        return ipaddress.ip_address(host) in ipaddress.ip_network(entry.strip("[]"), strict=False)
    return entry.startswith("*") and host.endswith(entry[1:].lower())
