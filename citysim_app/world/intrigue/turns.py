"""Now and then an intrigue comes to a decision. Courtship, disputes and gossip take it from there."""

import numpy as np

from citysim_app.world.civic import disputes
from citysim_app.world.core.arrays import NOTHING, Array
from citysim_app.world.decisions import questions, simple_kinds
from citysim_app.world.economy import households
from citysim_app.world.life import families
from citysim_app.world.money import ledger
from citysim_app.world.residents import stories, ties
from citysim_app.world.residents.experiences import experience
from citysim_app.world.social import affairs
from citysim_app.world.social.affairs import Kind
from citysim_app.world.state import wording
from citysim_app.world.state.world import World
from citysim_app.world.town import chronicle

ACT, HOLD_BACK = range(2)
# At 1x the model has this many seconds to answer, and up to twice as many more.
MINUTES_TO_DECIDE = 20
# Put off twice, a good friend is one no longer.
PUT_OFF_LIKING, REPAID_LIKING = -25, 15
GOSSIP_IMPORTANCE = 6


def pass_an_hour(world: World) -> None:
    table = world.intrigues
    if not table.in_play.any():
        return
    _lapse(world)
    _find_out(world)
    free = _is_free(world)
    ripe = np.flatnonzero(table.in_play & (table.story == NOTHING) & free[table.resident] & free[table.other])
    for row in world.by_chance("intrigue", ripe, world.rules.constants.intrigue_percent * 10_000).tolist():
        one, other = affairs.pair(world, row)
        minutes = MINUTES_TO_DECIDE + int(world.draw("intrigue minute", one)[0]) % (2 * MINUTES_TO_DECIDE)
        if table.kind[row] == Kind.DEBT and ties.standing(world, other, one)[0] == ties.DISLIKED:
            simple_kinds.ask(world, disputes.DISPUTE, other, one, minutes)
        else:
            simple_kinds.ask(
                world, (CRUSH, disputes.DISPUTE, DEBT, SECRET)[table.kind[row]], one, other, minutes
            )


def _is_free(world: World) -> Array:
    """Per resident: awake, and not in the middle of a dispute."""
    free = ~world.rules.pastime_columns.asleep[world.doing.pastime]
    kinds = [questions.known_kind_id(world, kind.name) for kind in (disputes.DISPUTE, disputes.SETTLEMENT)]
    free[world.questions.resident[np.isin(world.questions.kind, kinds)]] = False
    return free


def _lapse(world: World) -> None:
    """Someone has gone or found another, tempers have cooled, or the gossip is stale."""
    table, present = world.intrigues, world.people.present
    table.in_play &= present[table.resident] & present[table.other]
    crushes, feuds, secrets = (affairs.in_play(world, kind) for kind in (Kind.CRUSH, Kind.FEUD, Kind.SECRET))
    table.in_play[crushes] = families.could_pair(world, table.resident[crushes], table.other[crushes])
    table.in_play[feuds] = ties.standing(world, table.resident[feuds], table.other[feuds]) == ties.DISLIKED
    out = secrets[table.story[secrets] != NOTHING]
    table.in_play[out] = (
        world.stories.tick[table.story[out]] + world.rules.constants.news_fresh_minutes >= world.tick
    )


def _find_out(world: World) -> None:
    """Whoever hears their own secret knows who told it."""
    table = world.intrigues
    for row in affairs.in_play(world, Kind.SECRET).tolist():
        teller, owner = affairs.pair(world, row)
        if table.story[row] != NOTHING and stories.knows(world, owner, table.story[row])[0]:
            table.in_play[row] = False
            experience(world, owner, "betrayed", other=teller)
            chronicle.note_pairs(
                world, "betrayal", "{one} has found out that {other} gave the secret away.", owner, teller
            )
            affairs.begin(world, Kind.FEUD, int(owner[0]), int(teller[0]), "a broken confidence")


def _weigh_crush(world: World, residents: Array, beloved: Array) -> simple_kinds.Weights:
    still = affairs.between(world, Kind.CRUSH, residents, beloved) != NOTHING
    nerve = (
        100
        + simple_kinds.trait(world, residents, "sociable")
        - simple_kinds.trait(world, residents, "anxious")
    )
    return (10 + nerve) * (still & families.could_pair(world, residents, beloved)), 70


def _apply_crush(world: World, residents: Array, action: Array, beloved: Array) -> None:
    bold, asked = residents[action == ACT], beloved[action == ACT]
    world.intrigues.in_play[affairs.between(world, Kind.CRUSH, bold, asked)] = False
    chronicle.note_pairs(world, "courtship", "{one} has asked {other} out.", bold, asked)
    simple_kinds.ask(world, families.ROMANCE, asked, bold, MINUTES_TO_DECIDE)


def _open_rows(world: World, kind: Kind, residents: Array, others: Array) -> Array:
    return np.where(world.people.present[others], affairs.between(world, kind, residents, others), NOTHING)


def _weigh_debt(world: World, residents: Array, creditor: Array) -> simple_kinds.Weights:
    rows = _open_rows(world, Kind.DEBT, residents, creditor)
    cents = 100 * np.append(world.intrigues.dollars, 0)[rows]
    can_pay = (rows != NOTHING) & (ledger.cash(world, world.people.household[residents]) >= cents)
    return (10 + simple_kinds.trait(world, residents, "diligent")) * can_pay, 70 * (rows != NOTHING)


def _apply_debt(world: World, residents: Array, action: Array, creditor: Array) -> None:
    for row, chosen in zip(
        affairs.between(world, Kind.DEBT, residents, creditor).tolist(), action.tolist(), strict=True
    ):
        (debtor, owed), amount = (
            affairs.pair(world, row),
            wording.money(100 * int(world.intrigues.dollars[row])),
        )
        ties.warm(world, owed, debtor, REPAID_LIKING if chosen == ACT else PUT_OFF_LIKING)
        if chosen == ACT:
            affairs.repay(world, row)
            chronicle.note_pairs(
                world, "repayment", f"{{one}} has paid {{other}} back {amount}.", debtor, owed
            )
        else:
            experience(world, owed, "was_put_off", other=debtor)
            chronicle.note_pairs(
                world, "default", f"{{one}} has put off paying {{other}} back {amount}.", debtor, owed
            )


def _weigh_secret(world: World, residents: Array, owner: Array) -> simple_kinds.Weights:
    rows = _open_rows(world, Kind.SECRET, residents, owner)
    untold = (rows != NOTHING) & (np.append(world.intrigues.story, NOTHING)[rows] == NOTHING)
    loyalty = np.array([50, 70, 15])[ties.standing(world, residents, owner)]
    return (10 + simple_kinds.trait(world, residents, "sociable")) * untold, loyalty


def _apply_secret(world: World, residents: Array, action: Array, owner: Array) -> None:
    table = world.intrigues
    for row in affairs.between(world, Kind.SECRET, residents, owner)[action == ACT].tolist():
        teller, told_on = affairs.pair(world, row)
        text = f"{wording.full_name(world, int(told_on[0]))} {table.text[row]}."
        table.story[row] = story = stories.begin(
            world, stories.Kind.EVENT, text, GOSSIP_IMPORTANCE, truth=1, fleeting=True, source=int(teller[0])
        )
        stories.learn(world, teller, story, stories.CERTAIN)
        world.knowledge.retells[teller, stories.slots(world, teller, story)[1]] = True
        experience(world, teller, "told_a_secret", other=told_on)
        news = f"{wording.full_name(world, int(teller[0]))} is letting a secret out: {text}"
        chronicle.note(world, "secret", news, resident=int(teller[0]), other=int(told_on[0]))


CRUSH = simple_kinds.register(
    "crush",
    ("ask for a date", "say nothing for now"),
    (simple_kinds.facet("beloved", ties.STANDING_WORDS, ties.standing),),
    _weigh_crush,
    _apply_crush,
    about=wording.full_name,
)
DEBT = simple_kinds.register(
    "debt",
    ("pay the money back now", "put off paying"),
    (households.MEANS,),
    _weigh_debt,
    _apply_debt,
    about=wording.full_name,
)
SECRET = simple_kinds.register(
    "secret",
    ("tell other people about it", "keep quiet about it"),
    (simple_kinds.facet("owner", ties.STANDING_WORDS, ties.standing),),
    _weigh_secret,
    _apply_secret,
    about=wording.full_name,
)
