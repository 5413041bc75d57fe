"""Seeded random commands of every type, and a run that holds the world to its rules under them."""

import random

import numpy as np

from citysim_app.errors import CitySimError
from citysim_app.world import commands
from citysim_app.world.civic import culture
from citysim_app.world.commands import old_ties
from citysim_app.world.commands.base import by_type, parse
from citysim_app.world.commands.conversation import Exchange
from citysim_app.world.commands.model import Answer, Appraise, FitInstinct, Gauge, Reflect, Say, Think
from citysim_app.world.commands.press import Publish
from citysim_app.world.commands.staging import (
    Ask,
    DefineDecision,
    DefineVariable,
    Note,
    Record,
    SetStore,
    SetVariable,
)
from citysim_app.world.decisions import facets, instinct, questions
from citysim_app.world.lives import offers
from citysim_app.world.money import ledger
from citysim_app.world.rules.catalogue import EventKind
from citysim_app.world.rules.constants import FIXED_AT_FOUNDING, Constants
from citysim_app.world.saving import state_checks
from citysim_app.world.staging import checks
from citysim_app.world.state import snapshot
from citysim_app.world.state.life_tables import Act
from citysim_app.world.step import invariants
from citysim_app.world.step.minute import step
from citysim_app.world.views import effects, outlook
from citysim_app.world.views.place import Place
from citysim_app.world.views.search import search
from citysim_app.world.views.story import Story
from citysim_app.world.views.town import Town
from tests.helpers import everyone, twin

TYPES = tuple(by_type().values())
TEXTS = ["Hello", "The bank is broke!", "{place} {0} {", "%s", "Čaj 茶", "a" * 40, "?"]


def extremes(model):
    """For each field that has bounds or a list of values: the least and the most, or all of them."""
    found = {}
    for name, field in model.model_json_schema()["properties"].items():
        if "enum" in field:
            found[name] = field["enum"]
        elif "maximum" in field:
            found[name] = [field.get("minimum", 1), field["maximum"]]
    return found


CONSTANTS = {name: ends for name, ends in extremes(Constants).items() if name not in FIXED_AT_FOUNDING}
CONSTANTS["need_drain_per_hour"] = ["0,0,0,0", "100,100,100,100"]
EVENT_FIELDS = extremes(EventKind)


class Mischief:
    """Most of what it makes fits the world's state; the rest should be refused."""

    def __init__(self, world, seed):
        self.world, self.dice = world, random.Random(seed)
        self.log = []

    def one_of(self, *values):
        return self.dice.choice(values)

    def resident(self):
        return self.dice.randint(-1, self.world.population)

    def place(self):
        public = np.flatnonzero(self.world.places.beds == 0).tolist()
        return self.one_of(self.dice.randint(-1, len(self.world.places)), self.one_of(0, *public))

    def effect(self, offer):
        world, one_of = self.world, self.one_of
        parts = {
            "resident": max(self.resident(), 0),
            "other": max(self.resident(), 0),
            "place": max(self.place(), 0),
            "place_kind": one_of("outside", *world.rules.place_kind_ids),
            "key": one_of(*offer.keys or "?"),
            "story": max(self.story(), 0),
            "amount": one_of(1, 3, 19, 500, 10_000_000),
            "reach_tiles": one_of(0, 0, 0, 9, 800),
            "minutes": one_of(1, 7, 90, 400, 500_000),
        }
        return commands.Effect(
            kind=offer.kind,
            strength=one_of(-100, -60, -1, 1, 60, 100),
            tick=one_of(None, None, self.dice.randint(max(world.tick - 60, 0), world.tick + 200)),
            **{part: parts[part] for part in offer.takes if part in offer.needs or self.dice.random() < 0.4},
        )

    def effects(self, verb):
        offered = effects.offered(self.world, verb)
        return [self.effect(self.one_of(*offered)) for _ in range(self.one_of(0, 1, 1, 1, 2, 4))]

    def ordered(self):
        return self.one_of(self.resident(), *self.world.orders.resident.tolist())

    def move(self):
        world = self.world
        one, other = (self.one_of(0, *world.living.tolist()) for _ in range(2))
        other = self.one_of(None, other, *world.ties.other[one, :2].tolist())
        keys = [world.rules.moves[each.move].key for each in offers.every(world, one, other)]
        return commands.MakeMove(resident=one, move=self.one_of("?", *keys), other=other)

    def story(self):
        return max(len(self.world.stories) - self.dice.randrange(4), 0)

    def tile(self):
        """Half the time, just by someone who is out of doors."""
        world = self.world
        outside = world.walks.cell[world.cells.place[world.walks.cell] < 0].tolist()
        if outside and self.dice.random() < 0.5:
            y, x = divmod(self.one_of(*outside), world.width)
            return x - self.dice.randrange(3), y - self.dice.randrange(3)
        return self.dice.randint(-1, world.width), self.dice.randint(-1, world.height)

    def occurrence(self):
        keys = [kind.key for kind in self.world.rules.events]
        return self.one_of({}, {}, {"place": self.place()}, {"tile": self.tile()}) | {
            "kind": self.one_of(*keys, *keys[-3:], "road_closure", "plague"),
            "strength": self.one_of(10, 100, 100, 400, 400, 401),
            "minutes": self.one_of(None, None, None, 1, 7, 480, 3000),
        }

    def event_kind(self):
        fields = {
            name: self.one_of(*EVENT_FIELDS[name]) for name in self.dice.sample(sorted(EVENT_FIELDS), 6)
        }
        usual = {
            "key": f"own_{self.dice.randrange(50)}",
            "label": "Own",
            "aim": self.one_of(*EVENT_FIELDS["aim"]),
            "minutes": 600,
            "news": self.one_of(*TEXTS),
            "seen": self.one_of(*TEXTS),
            "pastime": self.one_of("", "", "celebrate", "watch_fire", "protest", "browse"),
            "shuts_kinds": self.one_of((), ("home",), ("clinic", "school")),
        }
        return EventKind(**usual | fields)

    def build(self):
        """Few sites are free, so it looks for one."""
        for _ in range(25):
            x, y = self.tile()
            kind = self.one_of("home", "home", "home", "castle", *self.world.rules.place_kind_ids)
            side = self.one_of(None, 4, 4, 5)
            command = commands.Build(kind=kind, x=x, y=y, width=side, height=side)
            try:
                command.survey(self.world)
            except CitySimError:
                continue
            break
        return command

    def answer(self, row):
        table = self.world.questions
        weights = [self.one_of(1, 1, 1000) for _ in range(np.count_nonzero(table.prior[row]))]
        return Answer(question=int(table.id[row]), weights=weights)

    def any_answer(self):
        rows = questions.awaiting_answer(self.world).tolist()
        wrong = Answer(question=0, weights=[1] * 6)
        return self.one_of(wrong, self.answer(self.one_of(*rows))) if rows else wrong

    def policy(self, name=None):
        kind = questions.named(self.world, name or self.one_of(*sorted(questions.kinds(self.world))))
        read = facets.with_fields(self.world, kind.facets)
        shape = instinct.first_features(self.world, read)[-1], max(kind.wording(self.world)) + 1
        log_odds = np.random.default_rng(self.dice.randrange(2**32)).integers(-1, 2, shape)
        return FitInstinct(kind=kind.name, log_odds=(log_odds * self.one_of(100, 3000)).tolist())

    def lever(self):
        lever = self.one_of(*self.world.rules.levers)
        value = self.one_of(None, 0, 1, lever.least, lever.most, lever.most, lever.most + 1)
        return commands.SetPolicy(lever=lever.key, value=value)

    def constants(self, count):
        return {name: self.one_of(*CONSTANTS[name]) for name in self.dice.sample(sorted(CONSTANTS), count)}

    def makers(self):
        world, dice, one_of, text = self.world, self.dice, self.one_of, self.one_of(*TEXTS)
        resident, story = self.resident(), self.story()
        return {
            commands.StartEvent: lambda: commands.StartEvent(**self.occurrence()),
            commands.ScheduleEvent: lambda: commands.ScheduleEvent(
                **self.occurrence(),
                tick=world.tick + one_of(0, 1, 30, 700),
                every_minutes=one_of(0, 0, 5, 600, 1440),
            ),
            commands.CancelEvent: lambda: commands.CancelEvent(id=one_of(-1, *world.agenda.id.tolist())),
            commands.DefineEvents: lambda: commands.DefineEvents(events=[self.event_kind()]),
            commands.ChangeGround: lambda: commands.ChangeGround(
                **dict(zip("xy", self.tile(), strict=True)),
                width=dice.randint(1, 4),
                height=dice.randint(1, 3),
                ground=one_of("blocked", "blocked", "road", "open"),
            ),
            commands.Build: self.build,
            commands.Demolish: lambda: commands.Demolish(place=self.place()),
            commands.SetPolicy: self.lever,
            commands.CoinExpression: lambda: commands.CoinExpression(
                resident=resident, text=text, use=one_of("greeting", "exclamation")
            ),
            commands.BeginCustom: lambda: commands.BeginCustom(
                resident=resident,
                pastime=one_of("sleep", *(world.rules.pastimes[n].key for n in culture.outings(world))),
                weekday=dice.randrange(8),
                hour=dice.randint(5, 24),
            ),
            commands.Configure: lambda: commands.Configure(
                memory_mode=one_of(None, "short", "reflective"),
                talk_mode=one_of(None, "agent", "script"),
                always_deliberate=one_of(True, False),
                constants=self.constants(3) | one_of({}, {}, {}, {"tie_slots": 9}, {"stock_days": 0}),
            ),
            commands.News: lambda: commands.News(
                text=text,
                to=one_of(None, [self.resident() for _ in range(dice.randrange(5))]),
                refutes=one_of(None, story),
                effects=one_of(None, self.effects("news")),
            ),
            commands.Happen: lambda: commands.Happen(text=text, effects=self.effects("happen")),
            commands.Whisper: lambda: commands.Whisper(
                resident=resident,
                text=text,
                goal=one_of(True, False),
                effects=one_of(None, self.effects("whisper")),
            ),
            Exchange: lambda: Exchange(
                resident=resident,
                said=text,
                answer=text,
                source="model",
                subject=text,
                cited=dice.randint(-1, 12),
                act=one_of(*Act),
                is_taken=one_of(True, True, False),
                effects=self.effects(one_of("news", "whisper")),
            ),
            commands.EditProfile: lambda: commands.EditProfile(
                resident=resident,
                field=one_of("name", "age", "age", "age", "goal", "sociable", "hobby", "job", "?"),
                value=one_of(text, "", "0", "17", "18", "65", "110", str(dice.randint(-1, 120))),
                private=one_of(True, False),
            ),
            commands.EditMemory: lambda: commands.EditMemory(
                resident=resident, memory=dice.randint(-1, 12), text=one_of(None, text)
            ),
            commands.Overrule: lambda: commands.Overrule(
                resident=resident,
                kind=one_of("next_activity", "plan", "?"),
                action=dice.randint(0, 20),
                target=int(world.people.home[resident % world.population]),
                until_tick=max(world.tick + dice.randint(-5, 300), 0),
            ),
            commands.GoTo: lambda: commands.GoTo(resident=resident, place=self.place()),
            commands.TalkTo: lambda: commands.TalkTo(resident=resident, other=self.resident()),
            commands.MakeMove: self.move,
            commands.ChooseReply: lambda: commands.ChooseReply(
                resident=self.ordered(), reply=one_of("", "enjoy it", "say yes", "refuse")
            ),
            commands.LeaveWork: lambda: commands.LeaveWork(resident=self.ordered()),
            commands.CallOff: lambda: commands.CallOff(resident=self.ordered()),
            commands.SetGoal: lambda: commands.SetGoal(
                resident=resident, goal=one_of("shop", "mayor", "leaving", "artwork", "seeking_love", "?")
            ),
            Answer: self.any_answer,
            Appraise: lambda: Appraise(
                story=story,
                effects=self.effects("whisper"),
                credibility=dice.randint(-3000, 3000),
            ),
            Gauge: lambda: Gauge(
                story=story, credibility=dice.randint(-3000, 3000), interest=dice.randint(-3000, 3000)
            ),
            FitInstinct: lambda: one_of(self.policy(), FitInstinct(kind="plan", log_odds=[[1]])),
            Think: lambda: Think(resident=resident, text=text),
            Say: lambda: Say(
                conversation=dice.randint(0, int(world.totals.conversations[0])),
                speaker=resident,
                listener=self.resident(),
                text=text,
                story=one_of(None, story),
            ),
            Reflect: lambda: Reflect(
                resident=resident, text=text, cites=[dice.randrange(7) for _ in range(dice.randint(1, 4))]
            ),
            commands.MoveIn: lambda: commands.MoveIn(
                people=[
                    commands.Newcomer(
                        name=text,
                        age=one_of(0, 7, 30, 30, 30, 110),
                        goal=one_of("", text),
                        job=one_of("", "", "", "cook"),
                        ties=one_of([], [], [commands.Tie(kind=one_of(*old_ties.KINDS), resident=resident)]),
                    )
                    for _ in range(dice.randrange(5))
                ],
                home=one_of(None, None, self.place()),
            ),
            Publish: lambda: Publish(
                day=one_of(1, 9), model=text, articles=[{"facts": [text], "resident": resident}]
            ),
            commands.Reseed: lambda: commands.Reseed(luck=one_of(0, 5, 2**63 - 1)),
            commands.SetField: lambda: commands.SetField(
                field=one_of("diet", "hobby", "savings", "age", "?"),
                values=one_of([text], [""], [str(dice.randrange(99)) for _ in world.living]),
                residents=one_of(None, None, [resident]),
                private=one_of(True, False),
                reach=one_of("instinct", "instinct", "prompts", "results"),
            ),
        } | self.scenario_makers(text, story)

    def scenario_makers(self, text, story):
        dice, one_of = self.dice, self.one_of
        some = dice.sample(range(self.world.population), min(dice.randrange(9), self.world.population))
        some += one_of([], [], [], some[:1], [self.world.population])
        name, decision = one_of("score", "colour"), one_of("dare", "dare", "dare", "plan")

        def each(*values):
            return one_of([one_of(*values)], [one_of(*values) for _ in some])

        return {
            SetStore: lambda: SetStore(key=text, text=one_of(None, "[1]", "NaN", "{")),
            DefineVariable: lambda: DefineVariable(name=name, words=one_of([], ["red", text])),
            SetVariable: lambda: SetVariable(name=name, residents=some, values=each(0, 1, -1, 2.5)),
            DefineDecision: lambda: DefineDecision(
                decision={
                    "name": decision,
                    "options": ["go", text],
                    "situation": [text],
                    "facts": {"odds": ["", text]},
                    "sample": 1,
                }
            ),
            Ask: lambda: Ask(
                decision=decision,
                residents=some,
                minutes=one_of(1, 30, 2000),
                about=each(-1, 0, 2**31 - 1),
                facts=[each(0, 0, 1, 1, 1, 2)],
                weights=[each(0, 1, 10**6), each(0, 1)],
            ),
            Record: lambda: Record(readings=[(text, "all", dice.random())] * dice.randrange(3)),
            Note: lambda: Note(text=text, resident=one_of(None, *some)),
            commands.Remember: lambda: commands.Remember(residents=some, text=text),
            commands.Tell: lambda: commands.Tell(
                story=story, residents=some, tellers=one_of([], some[::-1]), belief=one_of(None, 0, 50, 100)
            ),
            commands.Pay: lambda: commands.Pay(
                residents=some,
                cents=each(-(10**9), -500, 0, 500, 10**9),
                payer=one_of("outside", "treasury", some[::-1], some[:1]),
            ),
            commands.Converse: lambda: commands.Converse(
                topic=text,
                residents=some,
                groups=each(0, 7),
                turns=[(0, speaker, text) for speaker in some[:1]],
            ),
        }

    def check(self, after):
        assert ledger.total(self.world) == ledger.ALL_MONEY_CENTS, after
        faults = invariants.broken(self.world)
        assert faults == [], f"{faults} at tick {self.world.tick}, after {after}"

    def do(self, command):
        """Returns whether it was accepted."""
        assert parse(command.model_dump_json()) == command
        before = snapshot.state_hash(self.world)
        try:
            command.apply(self.world)
        except CitySimError:
            assert snapshot.state_hash(self.world) == before, (
                f"{command!r} was refused, but changed the world"
            )
            return False
        self.log.append(command)
        self.check(repr(command))
        assert checks.is_sound(self.world), repr(command)
        return True

    def wait(self, minutes):
        """Steps, with some of the open questions answered at random."""
        world = self.world
        for _ in range(minutes):
            if world.tick % 20 == 0:
                for row in questions.awaiting_answer(world).tolist():
                    if self.dice.random() < 0.3:
                        self.log.append(self.answer(row))
                        self.log[-1].apply(world)
            step(world)
            self.log.append(None)
            self.check("a step")
            world.happenings.clear()

    def play(self, types, pauses):
        for command_type in self.dice.sample(types, len(types)):
            self.wait(self.one_of(*pauses))
            self.do(self.makers()[command_type]())

    def save(self):
        self.log.clear()
        return twin(self.world)

    def check_replay(self, saved):
        """The restored world, given the same commands, must become this one."""
        for command in self.log:
            step(saved) if command is None else command.apply(saved)
        assert snapshot.state_hash(saved) == snapshot.state_hash(self.world)


def read_everything(world):
    before = snapshot.state_hash(world)
    views = [Town(world), *everyone(world), *(Story(world, number) for number in range(len(world.stories)))]
    for view in [*views, *(Place(world, number) for number in range(len(world.places)))]:
        for name, member in vars(type(view)).items():
            if isinstance(member, property):
                getattr(view, name)
    for who in world.living.tolist():
        people, places = outlook.in_mind(world, who)
        assert max(people, default=0) < world.population and max(places, default=0) < len(world.places)
    for row in range(len(world.questions)):
        questions.read(world, row)
    assert all(each.effect.text for each in effects.under_way(world, or_to_come=True))
    assert state_checks.flaw(world) is None
    search(world, "a")
    assert snapshot.state_hash(world) == before
