import numpy as np

from citysim_app.world.residents import memory, remarks
from citysim_app.world.views import outlook


def test_the_place_of_any_favour_that_was_asked_is_in_mind(world):
    for favour in range(len(world.rules.favours)):
        who = np.array([favour])
        subject = remarks.of_request(np.array([7]), remarks.Asking.FAVOUR, favour)
        memory.remember(world, who, memory.Kind.ASKED, 9, subject=subject, other=who + 1)
        places = outlook.in_mind(world, favour)[1]
        assert 7 in places and max(places) < len(world.places)
