"""A place on the hub, as people type or paste it."""

import re
from typing import NamedTuple
from urllib.parse import parse_qs, quote, unquote

from citysim_app.errors import CitySimError

_PART = r"\w[\w.+-]*"
_REPOSITORY = rf"(?P<repository>{_PART}/{_PART})"
_TAG = r"(?::(?P<tag>[\w.-]+))?"
_SHORT = re.compile(rf"{_REPOSITORY}(?:/(?P<file>(?:{_PART}/)*{_PART}\.gguf)|{_TAG})", re.ASCII)
_SITE = re.compile(r"(?:https?://)?(?:www\.)?(?:huggingface|hf)\.co(?:/|$)", re.ASCII | re.IGNORECASE)
_PAGE = re.compile(
    rf"(?!(?:api|collections|datasets|docs|spaces)/){_REPOSITORY}{_TAG}"
    r"(?:/(?P<view>tree|blob|resolve|raw)/(?P<revision>refs/\w+/\w+|\w[\w.%+-]*)(?:/(?P<file>[^?#]+?))?)?"
    r"/?(?:\?(?P<query>[^#]*))?(?:#.*)?",
    re.ASCII,
)
_TOKEN = re.compile(r"hf_[A-Za-z0-9]{20}")


class HubPlace(NamedTuple):
    repository: str
    file: str = ""  # A GGUF file, a folder with its closing slash, or nothing.
    quantization: str = ""
    revision: str = ""  # Empty for the main branch.

    def __str__(self) -> str:
        """Text that names the same place again."""
        tag = f":{self.quantization}" if self.quantization else ""
        short = "/".join(filter(None, (self.repository, self.file))) + tag
        if parse_short(short) == self:
            return short
        view = "blob" if self.file.lower().endswith(".gguf") else "tree"
        return f"hf.co/{self.repository}{tag}/{view}/{quote(self.revision or 'main', '')}/{quote(self.file)}"


def parse_short(text: str) -> HubPlace | None:
    """owner/name, owner/name:Q4_K_M or owner/name/file.gguf."""
    if (parts := _SHORT.fullmatch(text)) is None:
        return None
    return HubPlace(parts["repository"], parts["file"] or "", _quantization(parts["tag"]))


def parse_link(text: str) -> HubPlace | None:
    """None if the text is not an address on the hub's site. No message repeats it: it may hold a token."""
    if (site := _SITE.match(text)) is None:
        return None
    if _TOKEN.search(text):
        raise CitySimError("That link holds a token. Take it out, and put it in HF_TOKEN.")
    if (parts := _PAGE.fullmatch(text, site.end())) is None:
        raise CitySimError(
            "That link is not to a model on the hub. Copy the address of its page or its file."
        )
    shown = parse_qs(parts["query"] or "").get("show_file_info", [""])[0]
    file = shown or unquote(parts["file"] or "")
    if not file.lower().endswith(".gguf"):
        # Any other file stands for the model that it lies beside.
        folder = file if parts["view"] == "tree" and not shown else file.rpartition("/")[0]
        file = folder and f"{folder}/"
    revision = unquote(parts["revision"] or "main")
    if ".." in f"{file}/{revision}".split("/") or not (file + revision).isprintable():
        raise CitySimError("That link is not to a file of the repository. Copy it from the hub again.")
    return HubPlace(parts["repository"], file, _quantization(parts["tag"]), revision * (revision != "main"))


def _quantization(tag: str | None) -> str:
    return "" if tag in (None, "latest") else str(tag).upper()
