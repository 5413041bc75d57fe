"""Letters five pixels high, and the pictograms on shop signs."""

from assets.generator.drawing import palette as p
from assets.generator.drawing.canvas import Canvas
from assets.generator.drawing.palette import Colour

LETTERS = {
    "A": ".#. #.# ### #.# #.#",
    "B": "##. #.# ##. #.# ##.",
    "C": ".## #.. #.. #.. .##",
    "D": "##. #.# #.# #.# ##.",
    "E": "### #.. ##. #.. ###",
    "F": "### #.. ##. #.. #..",
    "G": ".### #... #.## #..# .##.",
    "H": "#.# #.# ### #.# #.#",
    "I": "### .#. .#. .#. ###",
    "K": "#..# #.#. ##.. #.#. #..#",
    "L": "#.. #.. #.. #.. ###",
    "M": "#...# ##.## #.#.# #...# #...#",
    "N": "#..# ##.# #.## #..# #..#",
    "O": ".##. #..# #..# #..# .##.",
    "P": "##. #.# ##. #.. #..",
    "R": "##. #.# ##. #.# #.#",
    "S": ".## #.. .#. ..# ##.",
    "T": "### .#. .#. .#. .#.",
    "U": "#.# #.# #.# #.# ###",
    "W": "#...# #...# #.#.# ##.## #...#",
    "Y": "#.# #.# .#. .#. .#.",
    " ": ". . . . .",
}

PICTOGRAMS = {
    "cup": "..n.n.... ...n.n... ......... rrrrrrr.. rrrrrrrrr rrrrrrr.r rrrrrrrr. .rrrrr... nnnnnnnn.",
    "mug": ".nnnnn... nwwwwwn.. nwwwwwn.. nyywyynnn nyyyyyn.n nyyyyyn.n nyyyyynnn nyyyyyn.. .nnnnn...",
    "loaf": "......... ......... ..nnnnn.. .noyoyon. noyoyoyon nooooooon nooooooon .nnnnnnn. .........",
    "apple": ".....gg.. ....ng... .rrrnrrr. rrwrrrrrr rwrrrrrrr rrrrrrrrr rrrrrrrrr .rrrrrrr. ..rr.rr..",
    "coin": "..ooooo.. .oyynyyo. oyynnnyyo oyynyyyyo oyynnnyyo oyyyynyyo oyynnnyyo .oyynyyo. ..ooooo..",
    "case": "......... ...nnn... ..n...n.. nnnnnnnnn nooooooon nnnnynnnn nooooooon nooooooon nnnnnnnnn",
    "film": "kkkkkkkkk wkbbbbbkw kkbbbbbkk wkbbbbbkw kkkkkkkkk wkbbbbbkw kkbbbbbkk wkbbbbbkw kkkkkkkkk",
    "weight": "......... ......... .kk...kk. kkk...kkk kkkrrrkkk kkk...kkk .kk...kk. ......... .........",
    "book": "......... .bbb.bbb. bwwwbwwwb bwkwbwkwb bwwwbwwwb bwkwbwkwb bwwwbwwwb bbbbbbbbb ....b....",
    "bell": "....n.... ...ooo... ..oyyoo.. ..oyooo.. ..oyooo.. .oyooooo. ooooooooo nnnnnnnnn ....n....",
    "cross": "...rrr... ...rrr... ...rrr... rrrrrrrrr rrrrrrrrr rrrrrrrrr ...rrr... ...rrr... ...rrr...",
    "clock": "....k.... ......... ....k.... ....k.... k...kkk.k ......... ......... ......... ....k....",
    "cog": "...kkk... .k.kkk.k. ..kkkkk.. kkkk.kkkk kkk...kkk kkkk.kkkk ..kkkkk.. .k.kkk.k. ...kkk...",
}

_INKS = {
    "k": p.IRON.shade,
    "w": p.WHITE,
    "n": p.WALNUT.shade,
    "r": p.RED.base,
    "y": p.GOLD.base,
    "o": p.ORANGE.shade,
    "g": p.LEAF.base,
    "b": p.BLUE.base,
}


def text(words: str, colour: Colour) -> Canvas:
    widths = [LETTERS[letter].index(" ") + 1 for letter in words]
    picture = Canvas(sum(widths) - 1, 5)
    for position, letter in enumerate(words):
        picture.pattern(sum(widths[:position]), 0, LETTERS[letter], {"#": colour})
    return picture


def pictogram(name: str) -> Canvas:
    return Canvas(9, 9).pattern(0, 0, PICTOGRAMS[name], _INKS)
