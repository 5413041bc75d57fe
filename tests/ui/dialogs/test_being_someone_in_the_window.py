import numpy as np

from citysim_app.ui.drawing import art
from citysim_app.world.residents import looks


def test_every_look_has_rows_of_its_own_for_children_and_adults():
    counts = [len(options) for options in looks.OPTIONS.values()]
    every = np.indices(counts).reshape(len(counts), -1).T
    rows = np.vstack([art.load().rows(every, np.full(len(every), age)) for age in (5, 40)])
    assert len(np.unique(rows, axis=0)) == 2 * len(every)


def test_a_newcomer_is_given_looks_a_job_a_manner_and_a_rival_and_is_edited(start):
    player = start(residents=25)
    play, city = player.play, player.play.city
    play.paused, rival = True, city.resident(0)
    player.do("key", "p")
    player.press("Create a household")
    player.type("Ada")
    for name in ("Looks", "hair plaits", "Job", "Baker", "Manner", "manner dry", "Ties", "Rival", rival.name):
        player.press(name)
    assert f"Rival: {rival.name}" in player.words
    player.press("Move in")
    ada = city.resident(25)
    assert (ada.looks["hair"], ada.job, ada.manner[:3]) == ("plaits", "baker", "dry")
    assert [(tie.other, tie.kind) for tie in ada.relationships] == [(0, "disliked")]
    assert "Dry" in player.words

    for name in ("Edit", "Looks", "outfit teal coat", "Manner"):
        player.press(name)
    player.type(" as dust\n")
    assert (ada.looks["outfit"], ada.manner) == ("teal coat", "dry as dust")
