"""Hair, 12 pixels wide, from two rows above the head. Letters are tones; `r` is a ribbon."""

from typing import NamedTuple


class Hairstyle(NamedTuple):
    down: str
    left: str
    up: str


def _side_by_side(drawing: str) -> Hairstyle:
    rows = drawing.split()
    return Hairstyle(*(" ".join(rows[view::3]) for view in range(3)))


CROP = _side_by_side("""
    ............  ............  ............
    ...bbbbbb...  ...bbbbbb...  ...bbbbbb...
    ..bllllbbb..  ..bllllbbb..  ..bllllbbb..
    .bllbbbbbbs.  .bllbbbbbbs.  .bllbbbbbbs.
    .bbbbbbbbbs.  .bbbbbbbbbs.  .bbbbbbbbbs.
    .bbbbs.sbss.  .bs.sbbbbss.  .bbbbbbbbss.
    .bs......ss.  ......bbbss.  .bbbbbbbbss.
    .s........s.  ......s.bss.  .sbbbbbbsss.
    ............  .........s..  ..ssssssss..
""")

TOUSLED = _side_by_side("""
    ....b..b....  ....b..b....  ....b..b....
    ..bbbbbbbb..  ..bbbbbbbb..  ..bbbbbbbb..
    .bblllblbbb.  .bblllblbbb.  .bblllblbbb.
    bbllbbbbbbbs  bbllbbbbbbbs  bbllbbbbbbbs
    .bbbbbbbbbs.  .bbbbbbbbbs.  .bbbbbbbbbs.
    .bbsbbsbbss.  bbsbsbbbbsss  .bbbsbbsbss.
    .b..s..s..s.  ....s.bbbss.  .bbbbbbbbss.
    .s........s.  ......s.bss.  .sbsbbsbsss.
    ............  .........s..  ..s.ssss.s..
""")

CURLS = _side_by_side("""
    ...bb.bbb...  ...bb.bbb...  ...bb.bbb...
    .bblbbblbbb.  .bblbbblbbb.  .bblbbblbbb.
    .blbblbbbsb.  .blbblbbbsb.  .blbblbbbsb.
    bbbbbbbsbbbs  bbbbbbbsbbbs  bbbbbbbsbbbs
    blbsbbbbbsbs  blbsbblbbsbs  blbsblbbbsbs
    bbsbs.ssbsss  .ss.sbbbsbss  bbbbbbbsbbss
    bs........ss  ......bsbbss  bsbbsbbbbsss
    .s........s.  ......s.bss.  .sbsbbsbsss.
    ............  .........s..  ..ssssssss..
""")

PARTING = _side_by_side("""
    ............  ............  ............
    ..bbbbbbb...  .bbbbbbbb...  ...bbbbbbb..
    .bllllbsbb..  bllllbbbbb..  ..bblllllbb.
    .blbbbsbbbs.  .bbbbbbbbbs.  .bllbbbbbbs.
    .bbbbs..bbs.  ..ssbbbbbbs.  .bbbbbbbbbs.
    .bbs.....ss.  .....sbbbss.  .bbbbbbbbss.
    .b........s.  ......bbbss.  .bbbbbbbbss.
    .s........s.  ......s.bss.  .sbbbbbbsss.
    ............  .........s..  ...ssssss...
""")

FLOWING = _side_by_side("""
    ............  ............  ............
    ...bbbbbb...  ...bbbbbb...  ...bbbbbb...
    ..bllllbbb..  ..bllllbbb..  ..bllllbbb..
    .bllbbbbbbs.  .bllbbbbbbs.  .bllbbbbbbs.
    bbbbbsbbbbbs  .bbbbbbbbbbs  bbbbbbbbbbbs
    bbbbs..sbbbs  .bs.sbbbbbbs  bbbbbbbbbbbs
    bbs......sbs  .....bbbbbss  bblbbbbbbbss
    bb........bs  ......bbbbss  bblbbbbsbbss
    bs........ss  ......bbbbss  bbbbsbbsbbss
    bs........ss  ......sbbbss  bbbbsbbsbbss
    bs........ss  .......bbbss  .bbbsbbbbss.
    bbs......sbs  .......bbsss  .sbbbbbbsss.
    .s........s.  ........sss.  ..ssssssss..
""")

BOB = _side_by_side("""
    ............  ............  ............
    ...bbbbbb...  ...bbbbbb...  ...bbbbbb...
    ..bllllbbb..  ..bllllbbb..  ..bllllbbb..
    .bllbbbbbbs.  .bllbbbbbbs.  .bllbbbbbbs.
    bbbbbbbbbbbs  .bbbbbbbbbbs  bbbbbbbbbbbs
    bbbsbbbbsbbs  .bbsbbbbbbbs  bbbbbbbbbbbs
    bb........bs  .....bbbbbss  bbbbbbbbbbss
    bb........bs  .....bbbbbss  bbbbbbbbbbss
    bs........ss  ......bbbbss  bbbsbbbsbbss
    bs........ss  .....sbbbsss  sbbsbbbsbsss
    .s........s.  ......sssss.  .ssssssssss.
""")

BUN = _side_by_side("""
    ....blbs....  .......blb..  ....blbs....
    ...brrrrb...  ...bbbbrbbs.  ...bbbbsb...
    ..bllbbbbb..  ..bllllbrss.  ..blrrrrbb..
    .bllbbbbbbs.  .bllbbbbbbs.  .bllbbbbbbs.
    .bbbbssbbbs.  .bbbbbbbbbs.  .bbbbbbbbbs.
    .bbbs..sbbs.  .bs.sbbbbss.  .bbbbbbbbss.
    .bs......ss.  .....sbbbss.  .bbbbbbbbss.
    .b........s.  ......s.bss.  .sbbbbbbsss.
    .s........s.  .........s..  ..ssssssss..
""")

PLAITS = _side_by_side("""
    ............  ............  ............
    ...bbbbbb...  ...bbbbbb...  ...bbbbbb...
    ..bllsbbbb..  ..bllllbbb..  ..bllsbbbb..
    .bllbsbbbbs.  .bllbbbbbbs.  .bllbsbbbbs.
    .bbbbssbbbs.  .bbbbbbbbbs.  .bbbbsbbbbs.
    .bbbs..sbbs.  .bs.sbbbbss.  .bbbbsbbbss.
    bbs......sbs  ......bbbss.  bbbbbsbbbsss
    bb........bs  ......sbbss.  bbbbbsbbssss
    rr........rr  ........rr..  rrssssssssrr
    bl........bs  ........bbs.  bl........bs
    bs........ss  ........lbs.  bs........ss
    bb........bs  ........bss.  bb........bs
    .s........s.  .........s..  .s........s.
""")

SHORT = (CROP, TOUSLED, CURLS, PARTING)
LONG = (FLOWING, BOB, BUN, PLAITS)
