"""The town's story, or one resident's, as Markdown."""

from pathlib import Path

from citysim_app import outputs
from citysim_app.engine.city import City
from citysim_app.engine.stored_world import StrPath
from citysim_app.errors import CitySimError
from citysim_app.lab.chronicle import life, town


def write_chronicle(city: City, path: StrPath, resident: int | None = None, *, force: bool = False) -> None:
    """Private fields are left out."""
    path = Path(path)
    if path.suffix.lower() not in (".md", ".markdown"):
        raise CitySimError(f"A chronicle is Markdown, and {path} is not. Name a file that ends in .md.")
    blocks = town.blocks(city) if resident is None else life.blocks(city, city.resident(resident))
    outputs.write({path: "\n\n".join(blocks) + "\n"}, force=force)
