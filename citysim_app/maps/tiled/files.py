"""Opens a map, tileset or template, in either of Tiled's formats."""

import json
from pathlib import Path
from xml.etree.ElementTree import Element, ParseError

from defusedxml import DefusedXmlException
from defusedxml.ElementTree import DefusedXMLParser

from citysim_app.errors import CitySimError
from citysim_app.files import opened
from citysim_app.maps import limits
from citysim_app.maps.tiled.node import SAVE_AGAIN, Node
from citysim_app.maps.tiled.tmx import as_json

_JSON_SUFFIXES = (".json", ".tmj", ".tsj", ".tj")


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
        with opened(path) as file:
            return file.read()
    except OSError as error:
        raise CitySimError(
            f"{path}: cannot be read ({error.strerror}). Check the name and permissions."
        ) from None


def load(path: Path, expected: str) -> Node:
    """`expected` is "map", "tileset" or "template". The name's ending decides the format."""
    content, is_json = read_bytes(path), path.suffix.lower() in _JSON_SUFFIXES
    if not content:
        raise CitySimError(f"{path}: not a Tiled {expected}; it is empty. Save it from Tiled as TMX or JSON.")
    try:
        fields = _json(content, path) if is_json else as_json(_xml(content, path))
    except DefusedXmlException:
        raise CitySimError(f"{path}: XML entity declarations are not allowed. Remove the DOCTYPE.") from None
    except RecursionError:
        raise CitySimError(f"{path}: the JSON is nested too deeply for a Tiled file. {SAVE_AGAIN}") from None
    except (ParseError, ValueError) as error:
        raise CitySimError(
            f"{path}: not {'JSON' if is_json else 'XML'}, or damaged, cut short or not UTF-8 ({error}). "
            f"Only a name that ends in {', '.join(_JSON_SUFFIXES)} is read as JSON. {SAVE_AGAIN}"
        ) from None
    node = Node({expected: fields}, str(path)).child(expected)
    if (found := node.text("type", expected)) != expected:
        raise node.error(
            f'this is a "{found}" file, not a Tiled {expected}', f"Choose the {expected} file instead."
        )
    return node


def _json(content: bytes, path: Path) -> object:
    # Each of these takes many times more memory once it is read.
    if sum(map(content.count, (b"{", b"[", b":"))) > 2 * limits.MAX_XML_TAGS:
        raise CitySimError(
            f"{path}: over the limit of {2 * limits.MAX_XML_TAGS:,} JSON lists, groups and fields. "
            "Remove some objects, or make the map smaller."
        )
    return json.loads(content)


def _xml(content: bytes, path: Path) -> Element:
    if content.count(b"<") > limits.MAX_XML_TAGS:
        raise CitySimError(
            f"{path}: over the limit of {limits.MAX_XML_TAGS:,} XML tags. "
            "In Map Properties, choose the CSV or Base64 tile layer format."
        )
    # Then a byte order mark beats the declaration, which still says UTF-8 after an editor saves as UTF-16.
    parser = DefusedXMLParser(encoding="utf-8")
    parser.feed(content)
    return parser.close()
