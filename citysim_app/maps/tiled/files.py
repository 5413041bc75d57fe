"""Opens a map, tileset or template, in either of Tiled's formats."""

import codecs
import json
from pathlib import Path
from typing import Any
from xml.etree.ElementTree import ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import fromstring

from citysim_app.errors import CitySimError
from citysim_app.maps import limits
from citysim_app.maps.tiled.node import SAVE_AGAIN, Node
from citysim_app.maps.tiled.tmx import as_json


class MissingFileError(CitySimError):
    """Unlike a damaged file, this leaves the rest of a map worth checking."""


def beside(file: Path, reference: str) -> Path:
    return file.parent / reference.replace("\\", "/")


def read_bytes(path: Path) -> bytes:
    try:
        # A device or a pipe would never end.
        if not path.is_file():
            raise MissingFileError(f"{path}: there is no such file. Check the name and the folder.")
        if path.stat().st_size > limits.MAX_FILE_BYTES:
            raise CitySimError(
                f"{path}: over the limit of {limits.MAX_FILE_BYTES // 2**20} MB a file. "
                "Make it smaller; for a map, choose a compressed tile layer format in Map Properties."
            )
        return path.read_bytes()
    except OSError as error:
        raise CitySimError(
            f"{path}: cannot be read ({error.strerror}). Check the name and permissions."
        ) from None


def load(path: Path, expected: str) -> Node:
    """`expected` is "map", "tileset" or "template". The content decides the format, not the extension."""
    content = _without_bom(read_bytes(path))
    start = content[:1].encode() if isinstance(content, str) else content[:1]
    if start == b"<":
        fields = _parse_xml(content, path)
    elif start == b"{":
        fields = _parse_json(content, path)
    else:
        cause = "it is neither XML nor JSON" if start else "it is empty"
        raise CitySimError(f"{path}: not a Tiled {expected}; {cause}. Save it from Tiled as TMX or JSON.")
    node = Node(fields, str(path))
    if (found := node.text("type", expected)) != expected:
        raise node.error(
            f'this is a "{found}" file, not a Tiled {expected}', f"Choose the {expected} file instead."
        )
    return node


def _without_bom(content: bytes) -> bytes | str:
    if content.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE)):
        # Editors that save as UTF-16 leave encoding="UTF-8" in the declaration; text input overrides it.
        return content.decode("utf-16", errors="replace").lstrip()
    return content.removeprefix(codecs.BOM_UTF8).lstrip()


def _parse_xml(content: bytes | str, path: Path) -> dict[str, Any]:
    tags = content.count("<") if isinstance(content, str) else content.count(b"<")
    if tags > limits.MAX_XML_TAGS:
        raise CitySimError(
            f"{path}: over the limit of {limits.MAX_XML_TAGS:,} XML tags. "
            "In Map Properties, choose the CSV or Base64 tile layer format."
        )
    try:
        return as_json(fromstring(content))
    except DefusedXmlException:
        raise CitySimError(f"{path}: XML entity declarations are not allowed. Remove the DOCTYPE.") from None
    except (ParseError, LookupError, ValueError) as error:
        raise CitySimError(
            f"{path}: the XML is damaged, cut short or not UTF-8 ({error}). {SAVE_AGAIN}"
        ) from None


def _parse_json(content: bytes | str, path: Path) -> dict[str, Any]:
    try:
        return json.loads(content)
    except RecursionError:
        raise CitySimError(f"{path}: the JSON is nested too deeply for a Tiled file. {SAVE_AGAIN}") from None
    except ValueError as error:
        raise CitySimError(
            f"{path}: the JSON is damaged, cut short or not UTF-8 ({error}). {SAVE_AGAIN}"
        ) from None
