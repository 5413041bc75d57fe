"""Bends a fitted policy, as little as will do, until it agrees with the corrections."""

from collections.abc import Iterable
from typing import NamedTuple

import numpy as np

from citysim_app.minds.prompts.labels import NEUTRAL_SCORE, Label
from citysim_app.world.core.arrays import Array
from citysim_app.world.decisions import facets, instinct, questions
from citysim_app.world.state.world import World

MARGIN = instinct.UNITS_PER_NAT
# Corrections disturb each other. The latest comes last in each pass, so it wins where they conflict.
PASSES = 8
MOST_CORRECTIONS = 200


class Preference(NamedTuple):
    """In this situation, the best of the good actions should lead all the bad ones."""

    features: Array
    good: Array
    bad: Array


def preferences(world: World, name: str, labels: Iterable[Label]) -> list[Preference]:
    kind, found = questions.kinds(world)[name], []
    first = instinct.first_features(world, facets.with_fields(world, kind.facets))
    wording = kind.wording(world)
    for label in labels:
        situation = label.situation
        if situation is None or situation.kind != name:
            continue
        # A label from another world may speak of things that this one lacks.
        options = tuple(wording.get(action) for action in situation.actions)
        on = instinct.active_features(first, len(kind.facets), situation.facets)
        if options != label.options or on is None:
            continue
        if label.revision is not None:
            is_good = np.array(options) == label.revision
        elif label.score is not None and label.score < NEUTRAL_SCORE:
            is_good = np.array(options) != label.answer
        else:
            continue
        features, actions = np.zeros(first[-1]), np.array(situation.actions)
        features[on] = 1
        if is_good.any() and not is_good.all():
            found.append(Preference(features, actions[is_good], actions[~is_good]))
    return found[-MOST_CORRECTIONS:]


def bend(table: Array, evidence: Array, wanted: list[Preference]) -> None:
    """`evidence` is the regression's normal matrix: a weight gives way where lessons say least about it."""
    directions = [np.linalg.solve(evidence, preference.features) for preference in wanted]
    for _ in range(PASSES):
        for (features, good, bad), direction in zip(wanted, directions, strict=True):
            log_odds = features @ table
            best, rival = good[log_odds[good].argmax()], bad[log_odds[bad].argmax()]
            if (gap := log_odds[rival] + MARGIN - log_odds[best]) > 0:
                step = direction / (direction @ features)
                table[:, best] += step * gap / 2
                excess = np.maximum(log_odds[bad] + MARGIN - log_odds[best] - gap / 2, 0)
                table[:, bad] -= np.outer(step, excess)
