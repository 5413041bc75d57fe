"""The URL of an OpenAI-compatible server. No message repeats it: it may hold a secret."""

import ipaddress
import re
from typing import NamedTuple

from citysim_app.errors import CitySimError

KEY_VARIABLE = "CITYSIM_API_KEY"
OLLAMA_CLOUD = "ollama.com"

# Stricter than any URL parser, so that the HTTP client cannot find another host in it than we do.
_URL = re.compile(
    r"(?P<origin>https?://(?P<host>[\w.-]+|\[[0-9a-f:.]+\])(?::(?P<port>\d{1,5}))?)"
    r"(?P<path>/[\w./~%+-]*)?(?:#(?P<model>[!-~][ -~]*)?)?",
    re.ASCII | re.IGNORECASE,
)


class ServerAddress(NamedTuple):
    url: str  # Without a closing slash.
    host: str
    model: str  # Empty for the first that the server runs itself.
    forwards_to: str | None = None  # Where the server is known to send that model's prompts.

    @property
    def is_loopback(self) -> bool:
        try:
            address = ipaddress.ip_address(self.host)
        except ValueError:
            return self.host == "localhost"
        return (getattr(address, "ipv4_mapped", None) or address).is_loopback


def cloud_host(model: str) -> str | None:
    """Ollama passes on whatever is asked of a model with such a name, listed or not."""
    return OLLAMA_CLOUD if re.search(r"[:-]\s*cloud\s*$", model, re.IGNORECASE) else None


def parse_address(text: str) -> ServerAddress:
    parts = _URL.fullmatch(text)
    address = _address(parts) if parts else None
    # A model's name may hold an @, but in "http://ana:1#secret@host" the # is part of a password.
    names_a_model = parts and address and (parts["path"] or address.is_loopback)
    if "?" in text or ("@" in text and not names_a_model):
        raise CitySimError(
            f"A model server's URL cannot hold a user name, password or query. Put the key in {KEY_VARIABLE}."
        )
    if parts is None or address is None or not 0 < int(parts["port"] or 80) < 2**16:
        raise CitySimError(
            "That is not a model server's URL. Use http://host:port/v1 or http://host:port/v1#model-name."
        )
    return address


def _address(parts: re.Match[str]) -> ServerAddress:
    url = parts["origin"].lower() + ((parts["path"] or "").rstrip("/") or "/v1")
    model = parts["model"] or ""
    return ServerAddress(url, parts["host"].strip("[]").lower(), model, cloud_host(model))
