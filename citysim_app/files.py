"""Reads the small text files that users write."""

from pathlib import Path

from citysim_app.errors import CitySimError

MOST_BYTES_PER_CHARACTER = 4


def read_text(path: Path, most_characters: int, what: str) -> str:
    """`what` completes "Name ...", for when the file cannot be read."""
    most_bytes = most_characters * MOST_BYTES_PER_CHARACTER
    too_long = CitySimError(f"{path} is longer than {most_characters:,} characters. Shorten it.")
    not_text = CitySimError(f"{path} is not UTF-8 text. Save it as UTF-8.")
    try:
        with path.open("rb") as file:
            content = file.read(most_bytes + 1)
        if len(content) > most_bytes:
            raise too_long
        # Notepad and PowerShell write byte-order marks.
        text = content.decode("utf-16" if content[:2] in (b"\xff\xfe", b"\xfe\xff") else "utf-8-sig")
    except OSError as error:
        raise CitySimError(f"Cannot read {path}: {error.strerror}. Name {what}.") from error
    except UnicodeDecodeError as error:
        raise not_text from error
    if "\0" in text:
        raise not_text
    if len(text) > most_characters:
        raise too_long
    return text.replace("\r\n", "\n").replace("\r", "\n")
