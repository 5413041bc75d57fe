import numpy as np

from citysim_app.world.commands import Effect, News
from citysim_app.world.commands.model import Answer, Appraise, FitInstinct
from citysim_app.world.core.layout import Ground, Layout, PlacePlan, Use
from citysim_app.world.decisions import instinct, questions
from citysim_app.world.founding import new_world
from citysim_app.world.money import ledger
from citysim_app.world.residents import memory
from citysim_app.world.rules.constants import Constants
from citysim_app.world.state import snapshot
from citysim_app.world.step import invariants
from citysim_app.world.step.minute import step
from citysim_app.world.views.resident import Resident

GROUND = {"#": Ground.BLOCKED, "=": Ground.ROAD}
USES = {"b": Use.BED, "s": Use.SEAT, "w": Use.WORK}


def drawn(picture, *places):
    """A layout from rows of # wall, = road, . open, b bed, s seat and w desk."""
    rows = picture.split()
    ground = np.array([[GROUND.get(tile, Ground.OPEN) for tile in row] for row in rows], np.uint8)
    uses = np.array([[USES.get(tile, Use.STAND) for tile in row] for row in rows], np.uint8)
    return Layout(
        ground, uses, tuple(place if isinstance(place, PlacePlan) else PlacePlan(*place) for place in places)
    )


def run(world, minutes):
    """Step, and hold the world to its invariants all the way."""
    for _ in range(minutes):
        step(world)
        assert invariants.broken(world) == [], f"at tick {world.tick}"
    return world


def remembered(resident):
    return [memory.text for memory in resident.memories]


def twin(world):
    return snapshot.restore({name: values.copy() for name, values in snapshot.take(world).items()})


def everyone(world):
    return [Resident(world, number) for number in range(world.population)]


def skip(world, minutes):
    """Faster than `run`: the invariants are checked at the end only."""
    for _ in range(minutes - 1):
        step(world)
    return run(world, min(minutes, 1))


def answer(world, wanted):
    """Answer open questions as a sure model would. `wanted` gives an action for some decision kinds."""
    for row in questions.awaiting_answer(world).tolist():
        if (action := wanted.get(questions.kind_of(world, world.questions.kind[row]).name)) is not None:
            question = questions.read(world, row)
            weights = tuple(1000 if offered == action else 1 for offered in question.actions)
            Answer(question=question.id, weights=weights).apply(world)


def run_answering(world, minutes, **wanted):
    for _ in range(minutes):
        answer(world, wanted)
        run(world, 1)
    return world


def policy(world, kind_name, favourite=None):
    """An instinct that favours one action in every situation, or none."""
    kind = questions.KINDS[kind_name]
    log_odds = np.zeros((instinct.first_features(world, kind.facets)[-1], max(kind.wording(world)) + 1), int)
    if favourite is not None:
        log_odds[0, favourite] = 600
    return FitInstinct(kind=kind_name, log_odds=log_odds.tolist())


def pulling(pull, **where):
    return Effect(kind="visit" if pull > 0 else "avoid", strength=abs(pull), **where)


def appraised_news(world, text, *effects, to=None, refutes=None, **hunches):
    story = News(text=text, to=to, refutes=refutes).apply(world)
    Appraise(story=story, effects=effects, **hunches).apply(world)
    return story


def journal(world, kind, *columns):
    """Rows of what has happened in a world that no city is recording."""
    return [
        row
        for happening in world.happenings
        if happening.kind == kind
        for row in zip(*(happening.columns[name].tolist() for name in columns), strict=True)
    ]


def town_of(layout, residents=100, seed=1, **constants):
    """With a slow beat, which is quicker to run, and an empty treasury, which is easier to check."""
    world = new_world.found(layout, residents, seed, Constants(**{"beat_minutes": 15} | constants))
    set_balance(world, ledger.TREASURY, 0)
    return world


def asked(world, kind):
    """The open questions of a kind, as (resident, subject)."""
    table = world.questions
    rows = table.kind == questions.known_kind_id(world, kind.name)
    return list(zip(table.resident[rows].tolist(), table.subject[rows].tolist(), strict=True))


def offered(world, kind, resident, subject=-1):
    """The actions that are open to a resident now."""
    options = kind.offer(world, np.array([resident]), np.array([world.tick]), np.array([subject]))
    return set(options.action[options.prior > 0].tolist())


def settle(world, kind, action=None):
    """Settle a kind's open questions now. Everyone takes that action, or else what chance gives them."""
    table = world.questions
    rows = np.flatnonzero(table.kind == questions.known_kind_id(world, kind.name))
    assert len(rows), f"nobody was asked about {kind.name}"
    if action is not None:
        table.prior[rows] *= table.action[rows] == np.reshape(action, (-1, 1))
        assert table.prior[rows].any(axis=1).all(), f"{action} is not on offer"
    table.deadline_tick[rows] = world.tick
    questions.settle_due(world)
    assert invariants.broken(world) == []


def decide(world, kind, residents, subjects, action):
    questions.ask(world, kind, np.array(residents, np.int64, ndmin=1), world.tick, subjects)
    settle(world, kind, action)


def experiences_of(world, resident):
    """The keys of what has befallen a resident, in a world that no city is recording."""
    return [
        world.rules.experiences[subject % memory.EXPERIENCE_KINDS].key
        for who, subject in journal(world, "experience", "resident", "subject")
        if who == resident
    ]


def chronicled(world, kind):
    return world.chronicle.text[world.chronicle.kind == kind].tolist()


def cash_of(world, residents):
    return ledger.cash(world, world.people.household[residents])


def set_balance(world, accounts, cents):
    """The outside world makes up the difference."""
    ledger.pay(world, ledger.OUTSIDE, accounts, cents - world.accounts.cents[accounts])


def set_cash(world, residents, cents):
    set_balance(world, np.unique(world.households.account[world.people.household[residents]]), cents)


def living_alone(world):
    """Adults who are a household by themselves, though they may share a house."""
    return world.adults[world.households.size[world.people.household[world.adults]] == 1]


def staff_of(world, place):
    return np.intersect1d(np.flatnonzero(world.routines.workplace == place), world.adults)


def worker_id(service):
    """Of the process that is fetching or running a service's model, if there is one."""
    child = service._child
    return None if child is None or child.exited else child._process.pid
