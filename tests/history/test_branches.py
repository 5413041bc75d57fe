"""Naming, reading and deleting branches, and named save states."""

import random

import numpy as np
import pytest

from citysim_app.engine.city import City, verify
from citysim_app.engine.thinking import run
from citysim_app.errors import CitySimError
from citysim_app.world.commands.model import Think
from citysim_app.world.saving import version
from citysim_app.world.state import snapshot


def all_about(city, name):
    """What must not change when another branch is deleted."""
    head = city.head_of(name)
    journal = {
        kind: [
            row
            for chunk in city.journal(kind, name)
            for row in np.c_[chunk["tick"], chunk["resident"]].tolist()
        ]
        for kind in ("activity", "decision", "learned")
    }
    pasts = [snapshot.state_hash(city.past(head.tick * third // 3, name)) for third in range(3)]
    return snapshot.state_hash(head), pasts, city.commands(name), journal


@pytest.mark.parametrize("seed", range(2))
def test_deleting_branches_in_any_order_leaves_the_others_whole(village, seed):
    dice = random.Random(seed)
    for _ in range(5):
        for _ in range(2):
            village.tell_news(f"News {dice.random()}", to=[0, 1])
            run(village, dice.randrange(45))
        village.switch_branch(dice.choice(village.branches).name)
        village.rewind(dice.choice([dice.randint(0, village.tick), village.branch.fork_tick, village.tick]))
    before = {branch.name: all_about(village, branch.name) for branch in village.branches}
    while others := [branch.name for branch in village.branches if branch != village.branch]:
        village.delete_branch(doomed := dice.choice(others))
        del before[doomed]
        assert {name: all_about(village, name) for name in before} == before
    run(village, 70)
    assert (village.branch.parent, village.branch.fork_tick) == (None, 0)
    assert verify(village.path).problems == []


def test_a_deleted_branch_gives_back_its_space_but_not_its_id(village):
    run(village, 10)
    village.rewind(5, "long")
    run(village, 400)
    village.switch_branch("main")
    size = village.path.stat().st_size
    village.delete_branch("long")
    assert village.path.stat().st_size < size - 50_000
    village.rewind(5)
    assert [(branch.id, branch.name) for branch in village.branches] == [(1, "main"), (3, "branch-3")]


def test_bad_names_and_deletions_are_refused(village):
    with pytest.raises(CitySimError, match="only branch"):
        village.delete_branch("main")
    run(village, 5)
    village.name_state("five")
    village.rename_branch("main", " branch-2 ")
    village.rewind(1)
    for attempt, complaint in (
        (lambda: village.delete_branch("branch-3"), "current branch"),
        (lambda: village.delete_branch("branch-2"), "save state 'five'"),
        (lambda: village.rename_branch("main", "x"), "Choose from: branch-2, branch-3"),
        (lambda: village.rename_branch("branch-3", "branch-2"), "already"),
        (lambda: village.rewind(0, " "), "1 to 60"),
        (lambda: village.name_state("\x1b[2J"), "printable"),
        (lambda: village.name_state("five"), "already"),
        (lambda: village.go_to_state("six"), "Choose from: five"),
    ):
        with pytest.raises(CitySimError, match=complaint):
            attempt()
    assert [branch.name for branch in village.branches] == ["branch-2", "branch-3"]


def test_a_save_state_holds_the_commands_given_before_it_and_no_later_ones(village):
    run(village, 70)
    village.start_event("fire")
    village.name_state("burning")
    burning = village.state_hash
    village.go_to_state("burning")
    assert len(village.branches) == 1
    village.do(Think(resident=0, text="Later."))
    run(village, 20)
    for _ in range(2):
        village.go_to_state("burning")
        assert (village.state_hash, village.branch.name) == (burning, "branch-2")
    assert len(village.past(70).events) == 0
    run(village, 5)
    village.name_state("head")
    village.switch_branch("main")
    village.go_to_state("head")
    village.delete_state("burning")
    village.delete_branch("main")
    village.close()
    with City.open(village.path) as again:
        assert [(state.name, state.branch, state.tick) for state in again.save_states] == [
            ("head", "branch-2", 75)
        ]
    assert verify(village.path).problems == []


def test_a_save_state_outlives_a_change_of_rules(village, monkeypatch):
    run(village, 7)
    village.start_event("storm")
    village.name_state("stormy")
    stormy = village.state_hash
    run(village, 60)
    village.close()
    monkeypatch.setattr(version, "stamp", lambda: version.RULES_VERSION + 1)
    with City.open(village.path) as later:
        later.go_to_state("stormy")
        assert later.state_hash == stormy
        run(later, 5)
    assert verify(village.path).problems == []
