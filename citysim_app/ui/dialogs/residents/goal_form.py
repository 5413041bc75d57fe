"""Choosing one of the long goals, for a newcomer or for someone in town."""

from collections.abc import Callable
from functools import partial

from citysim_app.ui.drawing import theme
from citysim_app.ui.widgets.page import Page
from citysim_app.ui.widgets.words import sentence
from citysim_app.world.state.world import World
from citysim_app.world.views.lives import orders


def write_goals(
    page: Page,
    world: World,
    obstacle: Callable[[str], str],
    choose: Callable[[str, str], object],
    chosen: tuple[str, str] = ("", ""),
) -> None:
    """`choose` is given a goal and its detail."""
    plain = []
    for goal in orders.long_goals(world):
        if not (reason := obstacle(goal.key)) and not goal.details:
            plain.append(goal)
        elif not reason:
            page.text(sentence(goal.text), font=theme.STRONG)
            page.gap(3)
            page.buttons(
                (sentence(each), partial(choose, goal.key, each), chosen == (goal.key, each))
                for each in goal.details
            )
    if plain:
        page.text("Or", font=theme.STRONG)
        page.gap(3)
    page.buttons(
        (sentence(goal.text), partial(choose, goal.key, ""), chosen[0] == goal.key) for goal in plain
    )
    for goal in orders.long_goals(world):
        if reason := obstacle(goal.key):
            page.note(f"Cannot {goal.text}: {reason}.")
