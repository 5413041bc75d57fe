"""Everything that reaches the world from outside. A command changes nothing unless all of it is valid."""

from typing import Annotated

from pydantic import Field, TypeAdapter

from citysim_app.world.commands.fields import SetField
from citysim_app.world.commands.happenings import CancelEvent, DefineEvents, ScheduleEvent, StartEvent
from citysim_app.world.commands.interventions import Converse, Pay, Remember, Tell
from citysim_app.world.commands.model import Answer, Appraise, FitInstinct, Gauge, Reflect, Say, Think
from citysim_app.world.commands.moving_in import MoveIn, Newcomer
from citysim_app.world.commands.people import EditProfile, News, Whisper
from citysim_app.world.commands.planning import Build, ChangeGround, Demolish
from citysim_app.world.commands.press import Publish
from citysim_app.world.commands.repairs import EditMemory, Overrule
from citysim_app.world.commands.staging import (
    Ask,
    DefineDecision,
    DefineVariable,
    Note,
    Record,
    SetStore,
    SetVariable,
)
from citysim_app.world.commands.town import BeginCustom, CoinExpression, Configure, Reseed, SetPolicy

__all__ = [
    "Answer",
    "Appraise",
    "Ask",
    "BeginCustom",
    "Build",
    "CancelEvent",
    "ChangeGround",
    "CoinExpression",
    "Command",
    "Configure",
    "Converse",
    "DefineDecision",
    "DefineEvents",
    "DefineVariable",
    "Demolish",
    "EditMemory",
    "EditProfile",
    "FitInstinct",
    "Gauge",
    "MoveIn",
    "Newcomer",
    "News",
    "Note",
    "Overrule",
    "Pay",
    "Publish",
    "Record",
    "Reflect",
    "Remember",
    "Reseed",
    "Say",
    "ScheduleEvent",
    "SetField",
    "SetPolicy",
    "SetStore",
    "SetVariable",
    "StartEvent",
    "Tell",
    "Think",
    "Whisper",
    "parse",
]

Command = (
    StartEvent
    | ScheduleEvent
    | CancelEvent
    | DefineEvents
    | ChangeGround
    | Build
    | Demolish
    | SetPolicy
    | CoinExpression
    | BeginCustom
    | Configure
    | News
    | Whisper
    | EditProfile
    | EditMemory
    | Overrule
    | Answer
    | Appraise
    | Gauge
    | FitInstinct
    | Think
    | Say
    | Reflect
    | Ask
    | Converse
    | DefineDecision
    | DefineVariable
    | Note
    | Pay
    | Record
    | Remember
    | Reseed
    | SetField
    | SetStore
    | SetVariable
    | Tell
    | MoveIn
    | Publish
)

_PARSER: TypeAdapter[Command] = TypeAdapter(Annotated[Command, Field(discriminator="type")])


def parse(text: str) -> Command:
    return _PARSER.validate_json(text)
