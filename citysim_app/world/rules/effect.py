"""One thing that a sentence, an event or a scenario does. docs/effects.md lists the kinds."""

from typing import Annotated, Literal

from pydantic import Field

from citysim_app.world.core.clock import DAY, LAST_TICK
from citysim_app.world.rules.entry import Fixed

# People hear it, it happens, or one resident takes it for their own thought.
Verb = Literal["news", "happen", "whisper"]
MOST_EFFECTS = 4
# An event can last a year, and its repairs four.
LONGEST_MINUTES = 5 * 365 * DAY
LARGEST_AMOUNT = 10_000_000
USUAL_STRENGTH = 60
# As a `place_kind`: anywhere but home.
OUTSIDE = "outside"

Id = Annotated[int, Field(ge=0, lt=2**31)]
Word = Annotated[str, Field(max_length=60)]


class Effect(Fixed):
    kind: Word
    resident: Id | None = None
    other: Id | None = None
    place: Id | None = None
    place_kind: Word = ""  # every place of that kind, for which `place` then only stands
    key: Word = ""  # a topic, a lever, a weather or whatever else its kind chooses from
    story: Id | None = None  # the one that it refutes
    strength: int = Field(USUAL_STRENGTH, ge=-100, le=100)  # negative for less or worse
    amount: int = Field(0, ge=0, le=LARGEST_AMOUNT)  # in its kind's unit; with 0, the strength decides
    cents: int = Field(0, ge=0, le=99)  # on top of an amount in dollars
    reach_tiles: int = Field(0, ge=0, le=800)  # with any, all places within that distance of its own
    minutes: int = Field(0, ge=0, le=LONGEST_MINUTES)  # with 0, its kind's usual length
    tick: int | None = Field(None, ge=0, le=LAST_TICK)  # when it begins, unless at once
    text: str = Field("", max_length=400)  # all that in words, for readers; it changes nothing
