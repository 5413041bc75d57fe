"""Which of a server's models answers, and where it runs. No prompt is sent to find that out."""

import hashlib
import json
import re
from dataclasses import dataclass
from typing import Any
from urllib.parse import urlsplit

from citysim_app.llm.jobs import ModelError
from citysim_app.llm.outage import OutageError, Retry
from citysim_app.llm.remote.client import UNREADABLE, Client, NotOfferedError, ServerFaultError
from citysim_app.llm.server_address import OLLAMA_CLOUD, ServerAddress, cloud_host


@dataclass(frozen=True)
class Served:
    name: str
    identity: str  # A digest of the server's URL, the name and what the server says of the weights.
    is_ollama: bool
    forwards_to: str | None


def find_model(client: Client, address: ServerAddress) -> Served:
    """The one that the address names, or the first that the server runs itself. Raises OutageError."""
    try:
        listed = _listed(client, address)
        if tags := _ollama_tags(client):
            return _on_ollama(client, address, tags)
        name = address.model or next((name for name in listed if not cloud_host(name)), None)
        if name is None:
            raise OutageError("The model server has no model of its own: load one there")
        # llama-server answers with its one model, whatever name is asked for.
        facts = listed.get(name, [*listed.items()] if len(listed) == 1 else None)
        return Served(name, _digest(address.url, name, facts), False, cloud_host(name))
    except ModelError as error:
        raise OutageError(str(error), Retry.A_FEW_TIMES) from None
    except UNREADABLE:
        raise OutageError(
            "That is not an OpenAI-compatible server: check the URL", Retry.A_FEW_TIMES
        ) from None


def _listed(client: Client, address: ServerAddress) -> dict[str, Any]:
    """By name, what tells the weights apart: vLLM gives a `root`, and llama-server a size."""
    try:
        return {
            str(entry["id"]): [entry.get("root"), (entry.get("meta") or {}).get("size")]
            for entry in client.ask("/models")["data"] or ()
        }
    except (ModelError, NotOfferedError, *UNREADABLE):
        if address.model:
            return {}
        raise


def _ollama_tags(client: Client) -> list[dict[str, Any]]:
    """Empty for any other server. llama-server has this path too, but gives no digests."""
    try:
        return [tag for tag in client.ask("/api/tags", native=True)["models"] if tag["digest"]]
    except (ModelError, NotOfferedError, ServerFaultError, *UNREADABLE):
        return []
    except OutageError as outage:
        if outage.retry is Retry.ALWAYS:
            raise
        return []


def _on_ollama(client: Client, address: ServerAddress, tags: list[dict[str, Any]]) -> Served:
    own = [tag["name"] for tag in tags if not (tag.get("remote_host") or cloud_host(tag["name"]))]
    for name in [address.model] if address.model else own:
        if host := cloud_host(name):
            return Served(name, _digest(address.url, name, host), True, host)
        # Ollama finds a model under several spellings of its name, so only it can say which is meant.
        shown = client.ask("/api/show", {"model": name}, native=True)
        if remote := shown.get("remote_host"):
            host = urlsplit(remote).hostname or OLLAMA_CLOUD
        if address.model or (not host and "completion" in shown.get("capabilities", ["completion"])):
            weights = re.findall(r"sha256-[0-9a-f]{64}", shown.get("modelfile", ""))
            elsewhere = host, shown.get("remote_model")
            return Served(name, _digest(address.url, name, weights, elsewhere), True, host)
    raise OutageError("Ollama has no model that writes on its own computer: pull one, or name one after #")


def _digest(*facts: object) -> str:
    return hashlib.sha256(json.dumps(facts).encode()).hexdigest()
