"""Everything that reaches the world from outside. Those named here are for users, and stay as they are."""

from citysim_app.world.commands.base import Command
from citysim_app.world.commands.fields import SetField
from citysim_app.world.commands.happenings import CancelEvent, DefineEvents, ScheduleEvent, StartEvent
from citysim_app.world.commands.interventions import Converse, Pay, Remember, Tell
from citysim_app.world.commands.moving_in import MoveIn, Newcomer
from citysim_app.world.commands.old_ties import Tie
from citysim_app.world.commands.orders import CallOff, ChooseReply, GoTo, LeaveWork, MakeMove, TalkTo
from citysim_app.world.commands.people import EditProfile, Happen, News, SetGoal, Whisper
from citysim_app.world.commands.planning import Build, ChangeGround, Demolish
from citysim_app.world.commands.repairs import EditMemory, Overrule
from citysim_app.world.commands.town import BeginCustom, CoinExpression, Configure, Reseed, SetPolicy
from citysim_app.world.rules.effect import Effect
