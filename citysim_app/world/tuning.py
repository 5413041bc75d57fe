"""Behavioural constants, each with its reason. A world keeps the values it was created with."""

from typing import Literal

from pydantic import BaseModel, ConfigDict, Field

MemoryMode = Literal["short", "long", "reflective"]
TalkMode = Literal["agent", "script", "hybrid"]


class Tuning(BaseModel):
    model_config = ConfigDict(frozen=True, extra="forbid")

    # short: only the latest few memories come to mind; long: any can; reflective: reflections are added too.
    memory_mode: MemoryMode = "reflective"
    # agent: a call a line, knowing only the speaker's mind; script: one call a chat; hybrid: agent in view.
    talk_mode: TalkMode = "hybrid"
    # For small studies: the clock waits until the model has answered every question.
    always_deliberate: bool = False

    # Looks like a brisk walk at one game minute a second.
    tiles_per_minute: int = Field(4, ge=2, le=16)
    # Each this many walkers around one junction take a tile a minute off everyone's pace, down to half.
    walkers_per_slowdown: int = Field(14, ge=1)

    # At 1x this gives the model 20 seconds to answer before habit decides.
    question_lead_minutes: int = Field(20, ge=1)
    # A shorter gap before work or bed is not worth starting anything in.
    shortest_gap_minutes: int = Field(15, ge=1)
    # Doing the same thing twice running is allowed, but dull.
    repeat_percent: int = Field(50, ge=0)
    # Going out again instead of home, or staying in. Calibrated to the trips a day of travel surveys.
    outing_percent: int = Field(9, ge=0)
    # An outing this many minutes away is half as tempting as one next door.
    tolerable_trip_minutes: int = Field(22, ge=1)

    # Calibrated to the 8.6 to 8.8 hours of the American Time Use Survey.
    adult_sleep_minutes: int = Field(505, ge=240, le=720)
    child_sleep_minutes: int = Field(570, ge=240, le=720)
    # On a day off, the whole night moves this much later.
    lie_in_minutes: int = Field(70, ge=0, le=180)
    # Points lost an hour, out of 100, in the order rest, food, company, fun: three meals and one night a day.
    need_drain_per_hour: tuple[int, int, int, int] = (4, 8, 4, 4)

    # People mostly stop for those they know.
    street_chat_percent_friend: int = Field(70, ge=0, le=100)
    street_chat_percent_stranger: int = Field(22, ge=0, le=100)
    # Keeps a walk through a crowd from becoming one long chat.
    minutes_between_chats: int = Field(55, ge=5)
    chat_company_points: int = Field(4, ge=0, le=100)
    # Ties run from 0 to 1000; it takes eight chats to make a friend of a stranger.
    tie_gain_per_chat: int = Field(25, ge=0, le=1000)
    friendship_strength: int = Field(200, ge=1, le=1000)
    # Without a chat, a friendship that is not family lasts a few weeks.
    tie_loss_per_night: int = Field(8, ge=0, le=1000)
    # Of chats between friends with no news to tell.
    invitation_percent: int = Field(22, ge=0, le=50)
    favour_percent: int = Field(22, ge=0, le=50)
    # News has its full pull for this long, and none after three times as long.
    news_pull_minutes: int = Field(24 * 60, ge=1)
    # Older news is no longer brought up.
    news_fresh_minutes: int = Field(2 * 24 * 60, ge=0)

    # A point of importance keeps a memory half a day longer.
    minutes_per_importance: int = Field(720, ge=0)
    # Bounds on what a resident holds. Large cities get fewer memory slots; see founding.py.
    memory_slots: int = Field(128, ge=8, le=4096)
    tie_slots: int = Field(16, ge=8, le=256)
    story_slots: int = Field(12, ge=1, le=256)
    thoughts_kept: int = Field(8, ge=1)
    lines_kept: int = Field(1500, ge=10)
