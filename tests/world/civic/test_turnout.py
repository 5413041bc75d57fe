import numpy as np

from citysim_app.world.commands import StartEvent
from tests.helpers import journal, policy, skip


def test_turnout_counts_people_and_not_visits(town):
    protest = town.rules.pastime_ids["protest"]
    town.opinions.of_topic[:] = -90
    policy(town, "next_activity", protest).apply(town)
    skip(town, 9 * 60)
    StartEvent(kind="protest", minutes=360).apply(town)
    visits = []
    for _ in range(360):
        begun = town.doing.just_begun & (town.doing.pastime == protest)
        skip(town, 1)
        visits += np.flatnonzero(begun & ~town.doing.just_begun).tolist()
    there = {who for who, pastime in journal(town, "activity", "resident", "pastime") if pastime == protest}
    assert len(visits) > town.events.turnout[0] >= len(set(visits)) > 20
    assert town.events.turnout[0] <= len(there)
    assert len(skip(town, 120).attendance) == 0
