"""The commands that check a Tiled map, and save a generated city as one."""

import dataclasses
from argparse import Namespace

from citysim_app import maps
from citysim_app.cli.common.output import Report
from citysim_app.maps.tiled.writer import image_beside, write_map
from citysim_app.world.founding import new_world


def check(options: Namespace) -> Report:
    found = maps.check_map(options.file, options.draw, force=options.force)
    problems = [f"{number}. {text}" for number, text in enumerate(found.problems, 1)]
    lines = [
        f"{found.width}x{found.height}, {found.blocked} tiles blocked, {found.places} places",
        *(problems or ["A city can live on it."]),
        *([f"Wrote {options.draw}."] if options.draw else []),
    ]
    return Report(dataclasses.asdict(found), "\n".join(lines))


def generate(options: Namespace) -> Report:
    new_world.check_size_and_seed(options.residents, options.seed)
    town = maps.grid_city(options.residents, options.seed)
    write_map(town, options.file, force=options.force)
    height, width = town.layout.ground.shape
    places, image = len(town.layout.places), image_beside(options.file)
    data = {
        "file": str(options.file),
        "image": str(image),
        "width": width,
        "height": height,
        "places": places,
        "districts": town.districts,
    }
    return Report(data, f"Wrote {options.file} and {image}: {width}x{height}, {places:,} places.")
