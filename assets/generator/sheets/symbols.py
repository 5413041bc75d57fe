"""Icons for kinds of event, weather and building tools."""

from assets.generator.drawing import palette as p
from assets.generator.drawing.canvas import Canvas, tones
from assets.generator.drawing.palette import Ramp
from assets.generator.tiles import nature
from assets.generator.tiles.props import awning


def _cloud(top: int, ramp: Ramp = p.STEEL) -> Canvas:
    picture = Canvas().oval(1, top + 3, 7, 6, ramp.base).oval(8, top + 3, 7, 6, ramp.base)
    return picture.oval(4, top, 8, 8, ramp.light).rect(3, top + 8, 10, 1, ramp.shade)


def _snowflake() -> Canvas:
    picture = Canvas().line(7, 1, 7, 13, p.WHITE).line(1, 7, 13, 7, p.WHITE)
    return picture.line(3, 3, 11, 11, p.SKY.base).line(3, 11, 11, 3, p.SKY.base).rect(6, 6, 3, 3, p.WHITE)


def _flood() -> Canvas:
    picture = Canvas().rect(4, 6, 8, 5, p.CREAM.base).polygon([(2, 6), (7, 1), (8, 1), (13, 6)], p.RED.base)
    picture.rect(1, 10, 14, 5, p.WATER.base)
    return picture.pattern(
        1, 9, ".ll...ll...ll. l..lll..lll..l .............. ...ss....ss...", tones(p.WATER)
    )


def _blackout() -> Canvas:
    picture = Canvas().oval(3, 1, 10, 10, p.SLATE.light).box(6, 10, 4, 5, p.STEEL)
    return picture.line(1, 13, 13, 1, p.RED.base).line(2, 13, 14, 1, p.RED.base)


def _germ() -> Canvas:
    picture = Canvas().rect(7, 1, 2, 14, p.BIRCH.light).rect(1, 7, 14, 2, p.BIRCH.light)
    picture.line(2, 2, 13, 13, p.BIRCH.light).line(2, 13, 13, 2, p.BIRCH.light).oval(
        3, 3, 10, 10, p.GREEN.base
    )
    return picture.pattern(5, 5, "dd.... dd..dd ....dd ...... .dd... .dd...", tones(p.GREEN))


def _stall() -> Canvas:
    picture = Canvas().rect(2, 6, 1, 5, p.OAK.base).rect(13, 6, 1, 5, p.OAK.base).box(1, 11, 14, 4, p.OAK)
    return (
        picture.paste(awning(14, 6, p.RED), 1, 1).rect(4, 9, 3, 2, p.GOLD.base).rect(9, 9, 3, 2, p.BIRCH.base)
    )


def _person(x: int, coat: Ramp) -> Canvas:
    return Canvas().oval(x + 1, 2, 5, 5, p.SKINS[1].base).box(x, 8, 7, 7, coat)


def _trend(rising: bool) -> Canvas:
    ramp = p.GREEN if rising else p.RED
    picture = Canvas().box(1, 10, 4, 5, ramp).box(6, 6, 4, 9, ramp).box(11, 1, 4, 14, ramp)
    return picture if rising else picture.mirrored()


def _coins() -> Canvas:
    picture = Canvas()
    for x, y in ((1, 11), (1, 8), (7, 11), (7, 8), (7, 5), (7, 2)):
        picture.oval(x, y, 8, 4, p.GOLD.shade).oval(x, y, 8, 3, p.GOLD.light)
    return picture


def _bank_scare() -> Canvas:
    picture = Canvas().polygon([(1, 5), (7, 1), (8, 1), (14, 5)], p.LINEN.base).box(1, 13, 14, 2, p.LINEN)
    picture.rect(2, 6, 2, 7, p.STONE.base).rect(12, 6, 2, 7, p.STONE.base)
    return picture.rect(7, 5, 2, 5, p.RED.base).rect(7, 11, 2, 2, p.RED.base)


def _burglar() -> Canvas:
    picture = (
        Canvas().oval(2, 2, 12, 13, p.SKINS[1].base).box(3, 1, 10, 4, p.SLATE).rect(1, 6, 14, 4, p.IRON.dark)
    )
    return picture.rect(4, 7, 2, 2, p.WHITE).rect(10, 7, 2, 2, p.WHITE).rect(6, 12, 4, 1, p.INK)


def _hammer() -> Canvas:
    return Canvas().box(6, 5, 3, 10, p.OAK).box(2, 1, 10, 5, p.STEEL).rect(12, 2, 2, 5, p.STEEL.shade)


def _town() -> Canvas:
    picture = Canvas().box(1, 8, 14, 7, p.CREAM).box(5, 4, 6, 11, p.LINEN)
    picture.polygon([(4, 4), (7, 1), (8, 1), (11, 4)], p.TEAL.base).rect(7, 6, 2, 2, p.GOLD.shade)
    return picture.pattern(
        2, 10, "ss........ss ss...ww...ss .....ww..... .....ww.....", tones(p.GLASS) | {"w": p.WALNUT.base}
    )


def _heart() -> Canvas:
    picture = Canvas().oval(1, 2, 8, 8, p.RED.base).oval(7, 2, 8, 8, p.RED.base)
    return picture.polygon([(2, 8), (13, 8), (8, 14), (7, 14)], p.RED.base).rect(3, 4, 2, 2, p.PINK.light)


def _balloon(ramp: Ramp) -> Canvas:
    return Canvas().oval(1, 1, 14, 11, ramp.base).polygon([(3, 9), (8, 11), (2, 14)], ramp.base)


def _loudspeaker() -> Canvas:
    picture = Canvas().rect(1, 6, 3, 4, p.STEEL.base)
    return picture.polygon([(4, 6), (7, 2), (7, 13), (4, 9)], p.STEEL.light)


def _society() -> dict[str, Canvas]:
    """For the overlays, the feed and the panels beside them."""
    ink = {"k": p.INK}
    face = Canvas().oval(1, 1, 14, 14, p.GOLD.base)
    thumb = Canvas().box(5, 6, 10, 8, p.SKINS[1]).box(6, 1, 4, 7, p.SKINS[1]).box(1, 7, 4, 8, p.BLUE)
    web = Canvas().line(4, 4, 12, 6, p.WHITE).line(12, 6, 6, 12, p.WHITE).line(6, 12, 4, 4, p.WHITE)
    web.oval(1, 1, 6, 6, p.ORANGE.base).oval(9, 3, 6, 6, p.BLUE.light).oval(3, 9, 6, 6, p.PINK.base)
    lights = Canvas().box(4, 1, 8, 14, p.SLATE)
    for number, ramp in enumerate((p.RED, p.GOLD, p.GREEN)):
        lights.rect(6, 3 + 4 * number, 4, 3, ramp.light)
    layers, lines, graph = Canvas(), Canvas(), Canvas().box(1, 2, 14, 12, p.LINEN)
    for top, ramp in ((7, p.BLUE), (4, p.TEAL), (1, p.GOLD)):
        layers.polygon(
            [(1, top + 4), (7, top), (8, top), (14, top + 4), (8, top + 7), (7, top + 7)], ramp.base
        )
        lines.rect(1, 2 * top - 1 - top // 4, 3, 3, ramp.light).rect(
            6, 2 * top - 1 - top // 4, 9, 3, p.LINEN.base
        )
    for y in (0, 1):
        graph.line(3, 10 + y, 6, 6 + y, p.BLUE.base).line(6, 6 + y, 9, 9 + y, p.BLUE.base)
        graph.line(9, 9 + y, 12, 4 + y, p.BLUE.base)
    paper = Canvas().box(1, 2, 14, 12, p.LINEN).rect(3, 4, 10, 2, p.INK).rect(3, 7, 4, 5, p.BLUE.base)
    waves = "...b. ....b b...b .b..b .b..b b...b ....b ...b."
    return {
        "story": _balloon(p.LINEN).pattern(4, 5, "kk.kk.kk kk.kk.kk", ink),
        "secret": _balloon(p.PLUM).pattern(7, 3, "ww ww ww ww .. ww", {"w": p.WHITE}),
        "opinion": thumb,
        "friendships": web,
        "mood": face.pattern(4, 5, ".k....k. .k....k. ........ k......k .k....k. ..kkkk..", ink),
        "traffic": lights,
        "overlays": layers,
        "feed": lines,
        "charts": graph,
        "newspaper": paper.pattern(8, 7, "sssss ..... sssss ..... sssss", tones(p.SLATE)),
        "sound": _loudspeaker().pattern(9, 4, waves, tones(p.SKY)),
        "mute": _loudspeaker().line(10, 5, 14, 10, p.RED.light).line(10, 10, 14, 5, p.RED.light),
        "heart": _heart(),
        "heartbreak": _heart().pattern(6, 4, "..k. .k.. k... .k.. ..k. ...k ..k. .k.. .k.. ..k.", ink),
        "quarrel": Canvas().polygon(
            [(9, 1), (3, 8), (7, 8), (5, 14), (13, 6), (9, 6), (12, 1)], p.ORANGE.base
        ),
        "grave": Canvas()
        .oval(3, 1, 10, 10, p.STONE.base)
        .box(3, 6, 10, 8, p.STONE)
        .rect(1, 13, 14, 2, p.GRASS.base)
        .pattern(5, 5, "ssssss ...... .ssss.", tones(p.SLATE)),
    }


def _effects() -> dict[str, Canvas]:
    case = Canvas().rect(5, 2, 6, 4, p.WALNUT.base).box(1, 5, 14, 10, p.RED)
    bucket = Canvas().line(3, 6, 7, 1, p.STEEL.light).line(8, 1, 12, 6, p.STEEL.light)
    bucket.polygon([(2, 6), (13, 6), (11, 14), (4, 14)], p.STEEL.base).oval(2, 5, 12, 4, p.WATER.base)
    bag = Canvas().oval(2, 1, 6, 7, p.GREEN.base).rect(10, 1, 3, 7, p.GOLD.base).oval(6, 3, 5, 5, p.RED.base)
    burst = [(7, 1), (9, 6), (14, 7), (14, 8), (9, 9), (8, 14), (7, 14), (6, 9), (1, 8), (1, 7), (6, 6)]
    warning = Canvas().polygon([(7, 1), (8, 1), (14, 14), (1, 14)], p.RED.base)
    return {
        "suitcase": case.rect(4, 5, 1, 10, p.GOLD.base).rect(11, 5, 1, 10, p.GOLD.base),
        "bucket": bucket,
        "groceries": bag.box(2, 7, 12, 8, p.PINEWOOD),
        "spectacle": Canvas().polygon(burst, p.GOLD.base).rect(6, 6, 4, 4, p.WHITE),
        "menace": warning.rect(7, 5, 2, 5, p.WHITE).rect(7, 11, 2, 2, p.WHITE),
    }


def symbols() -> dict[str, Canvas]:
    star = [(7, 1), (9, 5), (14, 6), (11, 9), (12, 14), (7, 11), (3, 14), (4, 9), (1, 6), (5, 5)]
    plate = Canvas().oval(1, 2, 14, 12, p.LINEN.base).oval(4, 5, 8, 6, p.LINEN.dark)
    ballot = Canvas().box(1, 8, 14, 7, p.BLUE).rect(3, 9, 10, 1, p.INK).rect(4, 1, 8, 9, p.WHITE)
    placard = Canvas().rect(7, 9, 2, 6, p.OAK.base).box(1, 1, 14, 9, p.LINEN)
    road = Canvas().box(1, 2, 14, 12, p.COBBLE).rect(1, 2, 14, 1, p.WHITE).rect(1, 13, 14, 1, p.WHITE)
    square = Canvas().box(1, 1, 14, 14, p.FLAGSTONE).oval(3, 3, 10, 10, p.ROSE_STONE.shade)
    ball = (
        Canvas().rect(1, 1, 9, 2, p.GOLD.base).rect(1, 1, 2, 14, p.GOLD.base).rect(9, 3, 1, 5, p.STEEL.base)
    )
    return (
        _society()
        | _effects()
        | {
            "event": Canvas().polygon(star, p.PLUM.light),
            "cloudy": _cloud(3),
            "rain": _cloud(1).pattern(
                2, 11, ".b...b...b. b...b...b.. ..b...b...b .b...b...b.", tones(p.WATER)
            ),
            "snow": _cloud(1, p.LINEN).pattern(2, 11, "bb...bb...bb bb...bb...bb", tones(p.SKY)),
            "blizzard": _snowflake(),
            "flood": _flood(),
            "blackout": _blackout(),
            "epidemic": _germ(),
            "market_day": _stall(),
            "layoffs": _person(1, p.BLUE).rect(9, 5, 6, 3, p.RED.base),
            "shortage": plate.line(2, 13, 13, 2, p.RED.base).line(3, 13, 14, 2, p.RED.base),
            "windfall": _coins(),
            "election": ballot.pattern(5, 3, ".....b ....bb b..bb. bbbb.. .bb...", tones(p.GREEN)),
            "protest": placard.pattern(
                4, 2, "bb.bb.bb bb.bb.bb bb.bb.bb bb.bb.bb ........ bb.bb.bb", tones(p.RED)
            ),
            "newcomers": _person(1, p.TEAL).paste(_person(8, p.ORANGE)),
            "boom": _trend(True),
            "slump": _trend(False),
            "bank_scare": _bank_scare(),
            "burglary": _burglar(),
            "build": _hammer(),
            "town": _town(),
            "park": nature.SAPLING.picture,
            "square": square.oval(6, 6, 4, 4, p.FLAGSTONE.light),
            "road": road.pattern(2, 7, "lll..lll..ll lll..lll..ll", tones(p.LINEN)),
            "open": Canvas().box(1, 3, 14, 11, p.GRASS).rect(1, 11, 14, 3, p.EARTH.base),
            "demolish": ball.oval(6, 7, 8, 8, p.STEEL.shade).rect(8, 9, 2, 2, p.STEEL.light),
        }
    )
