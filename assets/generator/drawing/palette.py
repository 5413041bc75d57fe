"""Every colour in the art. Shadows lean to plum and highlights to cream, which keeps the town warm."""

from typing import NamedTuple

Colour = tuple[int, int, int, int]


def rgb(code: int, alpha: int = 255) -> Colour:
    return (code >> 16, code >> 8 & 255, code & 255, alpha)


def mix(start: Colour, end: Colour, share: float) -> Colour:
    red, green, blue, alpha = (round(a + (b - a) * share) for a, b in zip(start, end, strict=True))
    return (red, green, blue, alpha)


def faded(colour: Colour, alpha: int) -> Colour:
    return (*colour[:3], alpha)


CLEAR = rgb(0, 0)
INK = rgb(0x35222F)
PUPIL = rgb(0x20141C)
DUSK = rgb(0x3A2148)
SUNLIGHT = rgb(0xFFF4C8)
WHITE = rgb(0xFFFAEE)
SHADOW = faded(rgb(0x2A2048), 66)
FAINT_SHADOW = faded(SHADOW, 34)
LAMPLIGHT = rgb(0xFFD26E)
BLUSH = rgb(0xF0706A)


class Ramp(NamedTuple):
    dark: Colour
    shade: Colour
    base: Colour
    light: Colour


def ramp(code: int, contrast: float = 1.0) -> Ramp:
    base = rgb(code)
    return Ramp(
        mix(base, DUSK, 0.48 * contrast),
        mix(base, DUSK, 0.22 * contrast),
        base,
        mix(base, SUNLIGHT, 0.3 * contrast),
    )


GRASS = Ramp(rgb(0x4C8A42), rgb(0x69A848), rgb(0x7AB84E), rgb(0x93C95A))
LEAF = Ramp(rgb(0x27593F), rgb(0x377B42), rgb(0x529F45), rgb(0x8AC850))
PINE = Ramp(rgb(0x1E4644), rgb(0x28624D), rgb(0x378257), rgb(0x62A862))
BLOSSOM = Ramp(rgb(0xA85880), rgb(0xDA7FA0), rgb(0xF4A8BC), rgb(0xFFD9DE))
AUTUMN = Ramp(rgb(0x93432F), rgb(0xC8652E), rgb(0xE99436), rgb(0xF9C655))
BIRCH = Ramp(rgb(0x4A7A3A), rgb(0x74A03C), rgb(0xA2C447), rgb(0xD3E26E))
WATER = Ramp(rgb(0x3675AC), rgb(0x428FC4), rgb(0x53A8D6), rgb(0xA4DEEE))
GLASS = Ramp(rgb(0x3D5C88), rgb(0x5C8DB8), rgb(0x8CC3DE), rgb(0xD8F2F4))

SAND = ramp(0xE0BE82, 0.55)
EARTH = ramp(0x96643F)
COBBLE = ramp(0xAA9C94, 0.6)
SETTS = ramp(0xD2B490, 0.6)
FLAGSTONE = ramp(0xE2CDA8, 0.5)
ROSE_STONE = ramp(0xD6A486, 0.5)
STONE = ramp(0xB9B2AE)
IRON = ramp(0x4C5266)
STEEL = ramp(0xA9B6C2)
OAK = ramp(0xBE8148)
WALNUT = ramp(0x87523A)
PINEWOOD = ramp(0xE0B070)
LINEN = ramp(0xF7EEDC, 0.7)
CREAM = ramp(0xF3DFB2, 0.8)
BRICK = ramp(0xBE6A50)

RED = ramp(0xD5493F)
RUSSET = ramp(0xC2563F)
HEATHER = ramp(0x9A6C98)
TERRACOTTA = ramp(0xD9713F)
ORANGE = ramp(0xEE9240)
GOLD = ramp(0xF3C44C)
STRAW = ramp(0xD9AC58)
GREEN = ramp(0x5A9E58)
MINT = ramp(0xB2D9B8)
TEAL = ramp(0x3E9D96)
SKY = ramp(0xA9CCE4)
BLUE = ramp(0x4D82C6)
NAVY = ramp(0x3E4E82)
SLATE = ramp(0x6C7C9E)
PLUM = ramp(0x8F5A9E)
WINE = ramp(0xA23E52)
PINK = ramp(0xEF93A8)
PEACH = ramp(0xF3C0A0)

SKINS = tuple(ramp(code, 0.7) for code in (0xFFDCBE, 0xF5C398, 0xDFA572, 0xC08552, 0x98613E, 0x744832))
HAIRS = tuple(ramp(code, 0.8) for code in (0x3F3444, 0x68412F, 0x9C6236, 0xEBC262, 0xCE5E30))
GREY_HAIRS = (ramp(0xE9E6E4, 0.8), ramp(0xABA9B4, 0.8))
