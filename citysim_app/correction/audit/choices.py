"""Choices that go against a resident's character or habits, more often than chance can explain.

Each check is a CUSUM test: it adds up how much likelier the choices are for someone who has changed than for
the resident as they were, and never counts below zero.
"""

import numpy as np

from citysim_app.correction.audit.findings import Finding, Kind
from citysim_app.correction.audit.tracking import Rows, Watch
from citysim_app.world.core.arrays import NOTHING, Array
from citysim_app.world.core.tables import column
from citysim_app.world.decisions import questions
from citysim_app.world.residents import opinions
from citysim_app.world.state import wording
from citysim_app.world.state.world import World
from citysim_app.world.views.population import Residents

WEAK_TRAIT = 30
LEAST_APPEAL_PERCENT = 75
# Someone who has changed takes such an option this often when it is on offer.
CHANGED_SHARE = 0.85
# No single choice counts for more than one in this many would, since anyone may act on a whim.
RAREST_SHARE = 0.05
# Natural logarithms of the odds.
ALARM = np.array([12.0, 12.0])
AGAINST = ("their character or opinions", "all their habits")


def of_what_to_do(world: World, rows: Rows) -> Rows:
    wanted = rows["kind"] == questions.known_kind_id(world, "next_activity")
    unread = ("facets", "answer", "share")
    return {name: values[wanted] for name, values in rows.items() if name not in unread}


class Drift(Watch):
    reads = "decision"
    evidence: Array = column(np.float64, 0, len(AGAINST))
    began: Array = column(np.int32, 0, len(AGAINST))
    count: Array = column(np.int32, 0, len(AGAINST))

    def observe(self, world: World, rows: Rows) -> list[Finding]:
        who, tick, prior = rows["resident"], rows["tick"], rows["prior"]
        share = prior / np.maximum(prior.sum(axis=1, keepdims=True), 1)
        odd = np.stack([_distasteful(world, rows), _least_usual(share)], axis=1) & (prior > 0)[:, None]
        expected = np.maximum((odd * share[:, None]).sum(axis=2), RAREST_SHARE)
        taken = odd[np.arange(len(who)), :, rows["chosen"]]
        # News and promises are reasons to do what one otherwise would not.
        swayed = (rows["towards"] > 0)[np.arange(len(who)), rows["chosen"]] | (rows["away"] > 0).any(axis=1)
        telling = odd.any(axis=2) & (expected < CHANGED_SHARE) & ~swayed[:, None]
        if_passed_over = (1 - CHANGED_SHARE) / np.maximum(1 - expected, 0.01)
        ratio = np.where(taken, CHANGED_SHARE / expected, if_passed_over)
        fresh = self.evidence[who] == 0
        self.began[who] = np.where(fresh, tick[:, None], self.began[who])
        self.count[who] = np.where(fresh, 0, self.count[who]) + (taken & telling)
        self.evidence[who] = np.maximum(self.evidence[who] + np.log(ratio) * telling, 0)
        found = [
            self._finding(world, int(who[row]), int(tick[row]), test)
            for row, test in np.argwhere(self.evidence[who] >= ALARM).tolist()
        ]
        self.evidence[who] *= self.evidence[who] < ALARM
        return found

    def _finding(self, world: World, resident: int, tick: int, test: int) -> Finding:
        name, count = wording.full_name(world, resident), self.count[resident, test]
        text = f"{name} has lately made {count} choices that go against {AGAINST[test]}."
        since = int(self.began[resident, test])
        return Finding(tick, resident, Kind.OUT_OF_CHARACTER, text, since_tick=since)


def _distasteful(world: World, rows: Rows) -> Array:
    trait = world.rules.pastime_columns.trait[rows["action"]]
    weak = (trait != NOTHING) & (Residents(world).traits[rows["resident"][:, None], trait] <= WEAK_TRAIT)
    return weak | (
        opinions.appeal_percent(world, rows["resident"][:, None], rows["target"]) <= LEAST_APPEAL_PERCENT
    )


def _least_usual(share: Array) -> Array:
    """By routine, needs and taste, which is what the resident has always gone by."""
    return share == np.where(share > 0, share, 1).min(axis=1, keepdims=True)
