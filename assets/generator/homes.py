"""House designs. See `Design` for the plans and `FURNITURE` for their letters."""

from dataclasses import replace

from assets.generator.design import Design
from assets.generator.drawing import palette as p

COTTAGE = Design(
    name="cottage",
    plan="bRbF ...a v... T<.S n#+n",
    wall=p.LINEN,
    roof=p.STRAW,
    trim=p.GREEN,
    siding="timber",
    shape="hip",
    covering="thatch",
    rug=(1, 1, 2, 2),
    dormers=True,
    creeper=p.PINK,
)
HUT = Design(
    name="hut",
    plan="bRF ..a v.. T.S n+n",
    wall=p.OAK,
    roof=p.GREEN,
    trim=p.RED,
    siding="boards",
    covering="slates",
    gable=True,
    paper=p.PINEWOOD,
    floor="floor_oak",
)
RED_HOUSE = Design(
    name="red_house",
    plan="bbRb .... v..a T<.S n#+n",
    wall=p.CREAM,
    roof=p.RUSSET,
    trim=p.TEAL,
    gable=True,
    paper=p.MINT,
    rug=(1, 1, 2, 2),
)
BLUE_HOUSE = Design(
    name="blue_house",
    plan="bbbb .... a..v S.>T n+#n",
    wall=p.LINEN,
    roof=p.BLUE,
    trim=p.ORANGE,
    siding="boards",
    covering="slates",
    dormers=True,
    paper=p.SKY,
    rug=(1, 1, 2, 2),
)
PLUM_HOUSE = Design(
    name="plum_house",
    plan="bBbb .... F..v a.>O n+#n",
    wall=p.PEACH,
    roof=p.HEATHER,
    trim=p.NAVY,
    shape="hip",
    upstairs=True,
    paper=p.PINK,
    floor="floor_oak",
    rug=(1, 1, 2, 2),
)
VILLA = Design(
    name="villa",
    plan="bbRbb ..... v...a T<.NS n#+#n",
    wall=p.CREAM,
    roof=p.TERRACOTTA,
    trim=p.BLUE,
    shape="hip",
    upstairs=True,
    paper=p.PEACH,
    rug=(1, 1, 3, 2),
    creeper=p.PLUM,
)
FARMHOUSE = Design(
    name="farmhouse",
    plan="bbFbb ..... v...b T<.aS nn+nn",
    wall=p.BRICK,
    roof=p.TEAL,
    trim=p.GOLD,
    siding="brick",
    covering="slates",
    gable=True,
    floor="floor_oak",
    rug=(1, 1, 3, 2),
    creeper=p.LINEN,
)
ROSE_TERRACE = Design(
    name="rose_terrace",
    plan="bbb ... v.a T.S n+n",
    wall=p.PINK._replace(base=p.PINK.light),
    roof=p.SLATE,
    trim=p.WINE,
    covering="slates",
    upstairs=True,
    terraced=True,
    paper=p.PEACH,
)
MINT_TERRACE = replace(
    ROSE_TERRACE, name="mint_terrace", plan="bRb ... a.v S.O n+n", wall=p.MINT, trim=p.TEAL, paper=p.MINT
)
GOLD_TERRACE = replace(
    ROSE_TERRACE, name="gold_terrace", wall=p.CREAM, trim=p.BLUE, paper=p.SKY, floor="floor_oak"
)
BRICK_TERRACE = replace(
    ROSE_TERRACE,
    name="brick_terrace",
    wall=p.BRICK,
    siding="brick",
    roof=p.WALNUT,
    trim=p.GREEN,
    covering="tiles",
    paper=p.CREAM,
)
SKY_TERRACE = replace(
    BRICK_TERRACE, name="sky_terrace", wall=p.SKY, siding="boards", roof=p.TERRACOTTA, trim=p.NAVY
)
