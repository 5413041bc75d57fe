"""The URL of an OpenAI-compatible server. No message repeats it: it may hold a secret."""

import ipaddress
import re
from typing import NamedTuple

from citysim_app.errors import CitySimError

KEY_VARIABLE = "CITYSIM_API_KEY"

# Stricter than any URL parser, so that the HTTP client cannot find another host in it than we do.
_URL = re.compile(
    r"(?P<origin>https?://(?P<host>[\w.-]+|\[[0-9a-f:.]+\])(?::(?P<port>\d{1,5}))?)"
    r"(?P<path>/[\w./~%+-]*)?(?:#(?P<model>[!-~][ -~]*)?)?",
    re.ASCII | re.IGNORECASE,
)


class ServerAddress(NamedTuple):
    url: str  # Without a closing slash.
    host: str
    model: str  # Empty for the server's first.

    @property
    def is_loopback(self) -> bool:
        try:
            address = ipaddress.ip_address(self.host)
        except ValueError:
            return self.host == "localhost"
        return (getattr(address, "ipv4_mapped", None) or address).is_loopback


def parse_address(text: str) -> ServerAddress:
    if "@" in text or "?" in text:
        raise CitySimError(
            f"A model server's URL cannot hold a user name, password or query. Put the key in {KEY_VARIABLE}."
        )
    parts = _URL.fullmatch(text)
    if parts is None or not 0 < int(parts["port"] or 80) < 2**16:
        raise CitySimError(
            "That is not a model server's URL. Use http://host:port/v1 or http://host:port/v1#model-name."
        )
    url = parts["origin"].lower() + ((parts["path"] or "").rstrip("/") or "/v1")
    return ServerAddress(url, parts["host"].strip("[]").lower(), parts["model"] or "")
