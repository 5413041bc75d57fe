"""Why a condition of the catalogue stands in the way, in words for whoever gave the order."""

from citysim_app.world.lives import conditions
from citysim_app.world.residents import telling
from citysim_app.world.rules.lives import Clause, clauses
from citysim_app.world.state.cast import Cast
from citysim_app.world.state.world import World

# What is so when the condition fails.
REASONS = {
    "present": "{one} is no longer in town",
    "adult": "{one} is a child",
    "not adult": "{one} is grown up",
    "single": "{one} has a partner",
    "ready": "{one} has not got far enough with it",
    "not ready": "{one} is past that step",
    "begun": "{one} has not taken the first step",
    "not begun": "{one} is past that step",
    "employed": "{one} has no job",
    "jobless": "{one} is not out of work",
    "promotable": "there is no higher post for {one}",
    "owner": "{one} owns no business",
    "not owner": "{one} owns a business already",
    "not mayor": "{one} is mayor already",
    "not poor": "{one} has no money to spare",
    "can_pay": "{one} does not have the money",
    "can_leave": "{one} has a household or an office to stay for",
    "to_let": "no such premises stand empty",
    "knows": "{one} does not know {other}",
    "friends": "{one} and {other} are not friends",
    "not friends": "{one} and {other} are friends already",
    "fond": "{one} is not close enough to {other}",
    "dislikes": "{one} has nothing against {other}",
    "not dislikes": "{one} dislikes {other}",
    "partners": "{one} and {other} are not a couple",
    "not partners": "{one} and {other} are a couple",
    "not housemates": "{one} and {other} live together",
    "colleagues": "{one} and {other} do not work together",
    "manages": "{one} is not {other.s} boss",
    "not related": "{one} and {other} are family",
    "could_pair": "{one} and {other} are no match, by age, family or inclination",
}


def facts_of(cast: Cast) -> telling.Facts:
    """Of its first row."""
    return telling.Facts(
        *(int(part[0]) for part in (cast.concern, cast.one, cast.other, cast.third, cast.what))
    )


def _in_parts(clause: Clause) -> tuple[Clause, ...]:
    """The usual reason why two cannot pair is worth its own words."""
    if clause.name != "could_pair" or clause.negated:
        return (clause,)
    return *clauses(f"single {clause.roles[0]}, single {clause.roles[1]}"), clause


def first(world: World, wanted: tuple[Clause, ...], cast: Cast) -> str:
    """For a cast of one row. Empty if they all hold."""
    for clause in (each for whole in wanted for each in _in_parts(whole)):
        if conditions.all_hold(world, (clause,), cast)[0]:
            continue
        reason = REASONS.get("not " * clause.negated + clause.name, "it does not fit how things stand")
        if clause.name in conditions.OF_CONCERNS and clause.negated:
            matter = world.rules.concerns[world.rules.lives.concern_ids[clause.key]].text
            reason = f"{{one}} already {matter[0].lower()}{matter[1:].rstrip('.')}"
            reason = reason.replace("already is", "is already")
        return telling.phrase(world, reason, facts_of(cast.seen_as(clause.roles)), brief=True)
    return ""
