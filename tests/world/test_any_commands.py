"""Random commands of every type. Those that must fit the world's state are made from it."""

import contextlib
import typing

import numpy as np
from hypothesis import Phase, given, settings
from hypothesis import strategies as st

from citysim_app.errors import CitySimError
from citysim_app.world import commands, decisions, founding, invariants, memory, snapshot
from citysim_app.world.place_view import Place
from citysim_app.world.search import search
from citysim_app.world.story_view import Story
from citysim_app.world.tuning import Tuning
from citysim_app.world.views import Resident
from tests.helpers import everyone, policy, run

POPULATION = 60
# Small heads, and many requests, so that slots run out within a short script.
CROWDED = Tuning(
    memory_slots=8, story_slots=2, invitation_percent=50, favour_percent=50, friendship_strength=1
)

residents, places = st.integers(-1, POPULATION), st.integers(-1, 54)
texts = st.text(st.characters(categories=["L", "N", "P"]), min_size=1, max_size=20)
tiles = st.tuples(st.integers(-2, 101), st.integers(-2, 71))
kinds = st.sampled_from(["fire", "fire", "storm", "festival", "road_closure", "road_closure", "plague"])


def strategies(world):
    stories = st.integers(0, 3).map(lambda back: max(len(world.stories) - back, 0))
    rows = decisions.awaiting_answer(world).tolist()
    open_questions = [
        (int(world.questions.id[row]), int(np.count_nonzero(world.questions.prior[row]))) for row in rows
    ]
    return {
        commands.StartEvent: st.builds(commands.StartEvent, kind=kinds, place=places)
        | st.builds(commands.StartEvent, kind=kinds, tile=tiles),
        commands.ChangeGround: st.builds(
            commands.ChangeGround,
            x=st.integers(0, 99),
            y=st.integers(0, 69),
            width=st.integers(1, 4),
            ground=st.sampled_from(["blocked", "road"]),
        ),
        commands.Configure: st.builds(
            commands.Configure,
            memory_mode=st.sampled_from([None, "short", "reflective"]),
            talk_mode=st.sampled_from([None, "agent", "script"]),
            always_deliberate=st.booleans(),
        ),
        commands.News: st.builds(
            commands.News,
            text=texts,
            to=st.none() | st.lists(residents, max_size=4),
            refutes=st.none() | stories,
        ),
        commands.Whisper: st.builds(commands.Whisper, resident=residents, text=texts, goal=st.booleans()),
        commands.EditProfile: st.builds(
            commands.EditProfile,
            resident=residents,
            field=st.sampled_from(["name", "age", "goal", "sociable", "hobby", "job", "?"]),
            value=texts | st.integers(-1, 120).map(str) | st.just(""),
            private=st.booleans(),
        ),
        commands.Answer: st.sampled_from([*open_questions, (0, 1)]).flatmap(
            lambda question: st.builds(
                commands.Answer,
                question=st.just(question[0]),
                weights=st.lists(st.integers(1, 1000), min_size=question[1] - 1, max_size=question[1]),
            )
        ),
        commands.Appraise: st.builds(
            commands.Appraise,
            story=stories,
            topic=st.none() | st.integers(0, len(world.rules.topics)),
            place=st.none() | places,
            pull=st.sampled_from([-100, -40, 0, 40, 100]),
            gathering_tick=st.none() | st.integers(max(world.tick - 60, 0), world.tick + 700),
            refutes=st.none() | stories,
            credibility=st.integers(-3000, 3000),
        ),
        commands.FitInstinct: st.builds(
            policy, st.just(world), st.sampled_from(sorted(decisions.KINDS)), st.integers(-1, 1)
        )
        | st.just(commands.FitInstinct(kind="plan", lifts=((1,),))),
        commands.Think: st.builds(commands.Think, resident=residents, text=texts),
        commands.Say: st.builds(
            commands.Say,
            conversation=st.integers(0, int(world.totals.conversations[0])),
            speaker=residents,
            listener=residents,
            text=texts,
            story=st.none() | stories,
        ),
        commands.Reflect: st.builds(
            commands.Reflect,
            resident=residents,
            text=texts,
            cites=st.lists(st.integers(0, 6), min_size=1, max_size=4),
        ),
    }


def read_everything(world):
    views = [*everyone(world), *(Story(world, number) for number in range(len(world.stories)))]
    for view in [*views, *(Place(world, number) for number in range(len(world.places)))]:
        for name, member in vars(type(view)).items():
            if isinstance(member, property):
                getattr(view, name)
    for row in range(len(world.questions)):
        decisions.read(world, row)
    search(world, "a")


@contextlib.contextmanager
def memory_ids_given_once():
    """Listing a resident twice in one call would give two memories one id."""
    original = memory.remember

    def checked(world, residents, *arguments, **columns):
        assert len(np.unique(residents)) == len(residents)
        original(world, residents, *arguments, **columns)

    memory.remember = checked
    try:
        yield
    finally:
        memory.remember = original


def test_every_type_of_command_is_tried(world):
    assert strategies(world).keys() == set(typing.get_args(commands.Command))


# Shrinking a script that runs for hours of game time would take many minutes.
@settings(max_examples=4, phases=[Phase.generate])
@given(seed=st.integers(0, 1000), tuning=st.sampled_from([CROWDED, Tuning()]), data=st.data())
def test_any_commands_leave_a_sound_world_and_refused_ones_change_nothing(town_layout, seed, tuning, data):
    world, dice = founding.found(town_layout, POPULATION, seed, tuning), np.random.default_rng(seed)
    types = [*typing.get_args(commands.Command), *[commands.News, commands.Appraise, commands.Appraise] * 2]
    with memory_ids_given_once():
        for index in dice.permutation(2 * len(types)):
            before = snapshot.state_hash(run(world, dice.choice([0, 1, 8, 25, 80])))
            command = data.draw(strategies(world)[types[index // 2]])
            assert commands.parse(command.model_dump_json()) == command
            try:
                command.apply(world)
            except CitySimError:
                assert snapshot.state_hash(world) == before
            assert invariants.broken(world) == []
    before = snapshot.state_hash(world)
    read_everything(world)
    assert snapshot.state_hash(world) == before
    for number in range(POPULATION):
        ids = [remembered.id for remembered in Resident(world, number).memories]
        assert len(set(ids)) == len(ids)
        assert max(ids) == world.memories.made[number] - 1
