from citysim_app.correction.audit import character
from citysim_app.world.residents import remarks


def test_no_view_in_the_catalogue_is_read_as_its_opposite(world):
    for number, topic in enumerate(world.rules.topics):
        for side in 1, -1:
            view = f"I think {remarks.view(world, number, side > 0)}."
            assert character._stance(view, topic.key) in (0, side), view
