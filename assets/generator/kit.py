"""The parts from which the window paints whatever is built in a running town."""

import itertools
import tomllib
from dataclasses import replace
from pathlib import Path

from assets.generator import homes, venues
from assets.generator.design import Design
from assets.generator.drawing import palette as p
from assets.generator.drawing.canvas import TILE, Canvas
from assets.generator.tiles import nature, props, terrain
from assets.generator.tiles.facades import cutaway, door, lit_windows, signboard
from assets.generator.tiles.furniture import BEDS, FURNITURE
from assets.generator.tiles.roofs import bare_roof, roof

SHEET_WIDTH = 1024
PLACES = Path(__file__).resolve().parents[2] / "citysim_app" / "world" / "data" / "places.toml"
USUAL_SIZE = 7, 6

# A design, and the `FURNITURE` letters of its seat, its table and two things for its back wall.
STYLES = {
    "home_0": (homes.RED_HOUSE, "aTRR"),
    "home_1": (homes.BLUE_HOUSE, "aTRR"),
    "home_2": (homes.COTTAGE, "aTRR"),
    "home_3": (homes.PLUM_HOUSE, "aTRR"),
    "clinic_0": (venues.CLINIC, "hPIN"),
    "cafe_0": (venues.KETTLE_CAFE, "oOCK"),
    "pub_0": (venues.PUB, "oTAQ"),
    "market_0": (venues.GROCERY, "o1G$"),
    "bakery_0": (venues.BAKERY, "oOLF"),
    "library_0": (venues.LIBRARY, "aDBB"),
    "school_0": (venues.SCHOOL, "^DBI"),
    "bank_0": (venues.BANK, "aP$V"),
    "office_0": (venues.OFFICE, "^EEI"),
    "workshop_0": (venues.WORKSHOP, "oJMX"),
    "cinema_0": (venues.CINEMA, "uu$K"),
    "gym_0": (venues.GYM, "ryWW"),
    "town_hall_0": (venues.TOWN_HALL, "^PDI"),
}


def _resized(design: Design, width: int, height: int) -> Design:
    """Empty and with no door, since the world decides where that goes."""
    pane = next(part for part in design.front if part in "nmp")
    front = "".join("#" if column == (width - 1) // 2 else pane for column in range(1, width - 1))
    return replace(
        design,
        plan=" ".join([*["." * (width - 2)] * (height - 2), front]),
        upstairs=design.upstairs and height > 6,
        belfry=design.belfry and height > 7,
    )


def _building(design: Design, furniture: str) -> dict[str, Canvas]:
    floor = terrain.FLOORS[design.floor]
    plain = replace(
        design,
        shape="ridge",
        upstairs=False,
        gable=False,
        dormers=False,
        chimney=False,
        belfry=False,
        creeper=None,
    )
    porch = Canvas().paste(props.awning(14, 10, design.trim), 1, 2).outlined()
    parts = {
        "walls": cutaway(design, floor),
        "roof": roof(design),
        # Its tiles can be repeated, for a building of any other size.
        "plain_roof": bare_roof(plain),
        "glow": lit_windows(design),
        "door": door(design, 1),
        "porch": porch,
        "floor": floor,
        **{
            name: FURNITURE[letter].picture
            for name, letter in zip(("seat", "table", "fitting_0", "fitting_1"), furniture, strict=True)
        },
    }
    return parts | ({"sign": signboard(design)} if design.sign else {})


def _paved() -> dict[str, Canvas]:
    """Named for the sides on which the surface ends, as in `road_ne`."""
    return {
        f"{surface.__name__}_{''.join(sides)}": surface(sides, 0).picture
        for surface in (terrain.road, terrain.paving, terrain.path)
        for count in range(5)
        for sides in itertools.combinations(terrain.SIDES, count)
    }


def rail() -> Canvas:
    picture = Canvas().rect(0, 0, TILE, 1, p.WALNUT.dark).rect(0, 1, TILE, 1, p.WALNUT.light)
    return picture.rect(0, 2, TILE, 1, p.WALNUT.shade).rect(0, 3, TILE, 1, p.SHADOW).box(7, 0, 3, 4, p.WALNUT)


def kit() -> dict[str, Canvas]:
    kinds = tomllib.loads(PLACES.read_text(encoding="utf-8"))["place_kinds"]
    sizes = {kind["key"]: kind.get("size", USUAL_SIZE) for kind in kinds}
    assert props.STREET_LAMP.glow is not None
    pictures = {
        "deck": terrain.bridge_deck().picture,
        "rail": rail(),
        "doorway": terrain.FLOORS["floor"].crop(0, 0).paste(Canvas().box(2, 3, 12, 10, p.WINE).outlined()),
        "work": FURNITURE["w"].picture,
        "bench": props.BENCH.picture,
        "lamp": props.STREET_LAMP.picture,
        "lamp_glow": props.STREET_LAMP.glow,
        "mosaic": terrain.mosaic().picture,
        "planter": props.planter("", p.RED).picture,
        "poplar": nature.POPLAR.picture,
        **_paved(),
    }
    for name, pieces in {
        "grass": [terrain.grass(variant) for variant in range(4)],
        "bed": BEDS,
        "bush": nature.BUSHES,
        "flowers": [nature.flowers(colour, variant % 2) for variant, colour in enumerate(nature.PETALS)],
        "flower_bed": [nature.flower_bed(colour) for colour in ("red", "gold", "pink")],
    }.items():
        pictures |= {f"{name}_{number}": piece.picture for number, piece in enumerate(pieces)}
    for style, (design, furniture) in STYLES.items():
        parts = _building(_resized(design, *sizes[style.rpartition("_")[0]]), furniture)
        pictures |= {f"{style}_{part}": picture for part, picture in parts.items()}
    return pictures


def foliage() -> dict[str, object]:
    """For each season, pairs of a summer leaf's colour and what it turns to."""
    snowy = p.Ramp(p.rgb(0x5A5468), p.rgb(0x93A0BC), p.rgb(0xD9E4F2), p.rgb(0xFFFFFF))
    fresh = p.Ramp(p.LEAF.shade, p.LEAF.base, p.BIRCH.base, p.BIRCH.light)
    turns = {
        "autumn": {
            p.LEAF: p.AUTUMN,
            p.BIRCH: p.ramp(0xE8C040),
            p.BLOSSOM: p.RED,
            p.AUTUMN: p.RUSSET,
            p.PINE: p.PINE,
        },
        "winter": {
            **dict.fromkeys((p.LEAF, p.BIRCH, p.BLOSSOM, p.AUTUMN), snowy),
            p.PINE: p.PINE._replace(base=snowy.base, light=snowy.light),
        },
        "spring": {
            p.LEAF: p.LEAF._replace(light=p.BLOSSOM.light),
            p.BIRCH: p.BLOSSOM,
            p.AUTUMN: fresh,
            p.PINE: p.PINE,
        },
    }
    return {
        season: [
            [old[:3], new[:3]]
            for summer, turned in ramps.items()
            for old, new in zip(summer, turned, strict=True)
        ]
        for season, ramps in turns.items()
    }
